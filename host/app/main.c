#include "brasa.h"

int main(int argument_count, char **arguments) { return brasa_main(argument_count, arguments, NULL); }
