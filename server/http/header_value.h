/* The syntax that many headers share: a word, and then parameters, as in `text/plain; charset=utf-8`. */
#ifndef SERVER_HTTP_HEADER_VALUE_H
#define SERVER_HTTP_HEADER_VALUE_H

#include "core/span.h"

/* Without the spaces and tabs at its ends. */
span header_trim(span text);

/* Takes off all up to the first `separator` outside quotes, and gives it trimmed. */
span header_take(span *text, char separator);

/* The value of the parameter of that lower-case name, without its quotes. No bytes if there is none. */
span header_parameter(span value, const char *name);

#endif
