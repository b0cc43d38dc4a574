/* Shell completions, made from the tables of options and flags. */
#ifndef LIFEGIF_CLI_COMPLETIONS_H
#define LIFEGIF_CLI_COMPLETIONS_H

/* `shell` is "bash", "zsh" or "fish". */
void completions_print(const char *shell);

#endif
