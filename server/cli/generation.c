#include "server/cli/generation.h"

#include <inttypes.h>
#include <stdio.h>
#include <strings.h>

generation_choices generation_unset(void) {
  return (generation_choices){.count = GENERATION_UNSET,
                              .rows = GENERATION_UNSET,
                              .columns = GENERATION_UNSET,
                              .max_size = GENERATION_UNSET,
                              .wall_percent = GENERATION_UNSET,
                              .yes_percent = GENERATION_UNSET};
}

bool generation_kind(const command_syntax *syntax, const generation_choices *chosen, maze_kind *kind) {
  for (int i = 0; chosen->kind && i < KIND_COUNT; i++)
    if (strcasecmp(chosen->kind, maze_kind_name((maze_kind)i)) == 0) {
      *kind = (maze_kind)i;
      return true;
    }
  command_error(syntax, "give --kind exact-time or --kind keys-doors");
  return false;
}

bool generation_run(const command_syntax *syntax, const generation_choices *chosen, generation *made) {
  *made = (generation){
      .call = {.syntax = syntax, .operation = api_find("generate"), .timeout_ms = chosen->timeout_ms}};
  struct {
    const char *name;
    uint64_t value;
    char digits[24];
  } numbers[] = {
      {"count", chosen->count, ""},
      {"rows", chosen->rows, ""},
      {"columns", chosen->columns, ""},
      {"max_size", chosen->max_size, ""},
      {"wall_percent", chosen->wall_percent, ""},
      {"yes_percent", chosen->yes_percent, ""},
  };
  cli_call *call = &made->call;
  for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
    snprintf(numbers[i].digits, sizeof numbers[i].digits, "%" PRIu64, numbers[i].value);
    cli_call_set(call, numbers[i].name, numbers[i].value == GENERATION_UNSET ? NULL : numbers[i].digits);
  }
  cli_call_set(call, "kind", chosen->kind);
  cli_call_set(call, "seed", chosen->seed);
  cli_call_set(call, "stress", chosen->stress ? "true" : NULL);
  cli_call_set(call, "witness", chosen->witness ? "true" : NULL);
  if (!cli_call_run(call) || !cli_call_encode(call))
    return false;
  made->reply = cJSON_ParseWithLength(call->reply.body, call->reply.body_size);
  made->input = cJSON_GetStringValue(cJSON_GetObjectItem(made->reply, "input"));
  made->output = cJSON_GetStringValue(cJSON_GetObjectItem(made->reply, "output"));
  if (!made->reply)
    command_error(syntax, "out of memory");
  return made->reply != NULL;
}

void generation_free(generation *made) {
  cJSON_Delete(made->reply);
  cli_call_free(&made->call);
}
