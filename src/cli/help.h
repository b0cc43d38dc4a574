/* The descriptions of the command line, made from the tables of options and flags. */
#ifndef LIFEGIF_CLI_HELP_H
#define LIFEGIF_CLI_HELP_H

void help_print(void);
void help_print_usage(void); /* to standard error */
void help_print_manual(void);

#endif
