/* Keeps the data fair where contestants must search: a plain search that prunes well must pass, whatever the
 * seed. */
#ifndef CORE_JUDGE_TEXTBOOK_H
#define CORE_JUDGE_TEXTBOOK_H

#include "core/judge/attempt.h"

/* Whether a file of cases like this one costs the textbook search at most 400,000 calls. Data that may be
 * unfair is meant for better searches, and always passes. */
bool is_fair_to_textbook(attempt *a);

#endif
