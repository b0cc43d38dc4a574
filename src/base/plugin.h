/* A library that is loaded when a job needs it. Linking it would slow the start of every run. */
#ifndef LIFEGIF_BASE_PLUGIN_H
#define LIFEGIF_BASE_PLUGIN_H

#include "base/task.h"

#ifdef __APPLE__
#define PLUGIN_FILE(name, version) "@rpath/lib" name "." version ".dylib"
#else
#define PLUGIN_FILE(name, version) "lib" name ".so." version
#endif

/* NULL if it is not installed. Its code stays loaded until the program ends. */
void *plugin_open(const char *file);
/* Stores a function of the library, or of one that it needs, in the function pointer at `pointer`. */
void plugin_find(struct task *task, void *plugin, const char *name, void *pointer);
/* Takes NULL. */
void plugin_close(void *plugin);

#endif
