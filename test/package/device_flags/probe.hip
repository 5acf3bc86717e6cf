#include "settings.hpp"

import kiln.a_probe;

static_assert(__builtin_strcmp(settings_of_the_interface, SETTINGS) == 0);
static_assert(FROM_OPTIONS + FROM_DIRECTORY + FROM_CONFIGURATION == 3);

int main() { return kiln::number<revision>{}; }
