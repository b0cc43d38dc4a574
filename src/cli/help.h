/* The descriptions of the command line, made from the tables of options and flags. */
#ifndef LIFEGIF_CLI_HELP_H
#define LIFEGIF_CLI_HELP_H

#include "cli/arguments.h"

/* A subcommand's own help, or else the most used options or all. */
void help_print(enum command command, bool is_whole);
void help_print_usage(void); /* to standard error */
void help_print_manual(void);

#endif
