/* Puts new files in the place of old ones, with the old ones' owners and modes. These give 0 or an errno. */
#ifndef SERVER_EXPORT_REPLACE_H
#define SERVER_EXPORT_REPLACE_H

int replace_file(const char *old, const char *made);

/* The folder `old` itself stays, since a shell or a judge may be working in it. What it held is moved to the
 * new folder `aside`, and is moved back after a failure. */
int replace_contents(const char *old, const char *made, const char *aside);

#endif
