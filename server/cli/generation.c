#include "server/cli/generation.h"

#include "server/cli/call.h"

const char *generation_given(const parameter_list *parameters, const char *name) {
  for (size_t i = 0; i < parameters->count; i++)
    if (strcmp(parameters->items[i].name, name) == 0)
      return parameters->items[i].value;
  return NULL;
}

bool generation_read(const command_syntax *syntax, const parameter_list *parameters,
                     generate_options *options) {
  const char *find = generation_given(parameters, "find");
  if (!generation_given(parameters, "kind") && !(find && span_is(span_of(find), "longest"))) {
    command_error(syntax, "give --kind " KIND_NAMES);
    return false;
  }
  cli_call call = {.syntax = syntax, .operation = &api_generate_options, .parameters = *parameters};
  bool read = cli_call_run(&call);
  if (read)
    *options = call.result->test_data->options;
  cli_call_free(&call);
  return read;
}
