// What the compiler was told, as text: a macro that is not defined gives its own name.
#pragma once

#define SPELL(...) #__VA_ARGS__
#define EXPAND(...) SPELL(__VA_ARGS__)
#define SETTINGS                                                                                             \
    EXPAND(FROM_OPTIONS FROM_FILE FROM_DIRECTORY FROM_LIBRARY FROM_CONFIGURATION KILN_CHECKS NDEBUG          \
               __OPTIMIZE__ __cplusplus __HIP_DEVICE_COMPILE__ __amdgcn_target_id__)
