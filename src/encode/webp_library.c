#include "encode/webp_library.h"

#include "base/plugin.h"

/* It brings libwebp itself along. */
#define WEBP_LIBRARY PLUGIN_FILE("webpdemux", "2")

bool webp_library_load(struct task *task, struct webp_library *library) {
    void *plugin = plugin_open(WEBP_LIBRARY);
    if (!plugin)
        return task_fail(task, FAILURE_RUN,
                         "WebP needs libwebp (" WEBP_LIBRARY "); install it, or write a GIF or a PNG");
#define FIND(name) plugin_find(task, plugin, #name, (void *)&library->name);
    WEBP_FUNCTIONS(FIND)
    plugin_close(plugin);
    return task_ok(task);
}
