/* The symbols of a sheet that nothing names. */
#ifndef CORE_TEXT_UNNAMED_H
#define CORE_TEXT_UNNAMED_H

#include "core/text/alphabet.h"

/* Gives them their cell, where `other` says what that is or only one is left. Otherwise refuses the sheet. */
maze_status unnamed_settle(reader *r, const sheet *s, alphabet *a);

#endif
