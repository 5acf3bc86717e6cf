// Only the module includes this, and the test edits it.
#pragma once

inline constexpr int revision = 1;
