#include "base/plugin.h"

#include <dlfcn.h>
#include <string.h>

void *plugin_open(const char *file) {
    return dlopen(file, RTLD_LAZY | RTLD_NODELETE);
}

void plugin_find(struct task *task, void *plugin, const char *name, void *pointer) {
    void *function = dlsym(plugin, name);
    memcpy(pointer, &function, sizeof function);
    if (!function)
        task_record(task, FAILURE_RUN, "the installed library lacks %s; install a newer one", name);
}

void plugin_close(void *plugin) {
    if (plugin)
        dlclose(plugin);
}
