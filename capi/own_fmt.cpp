// The shared library has its own operator new and delete, with the rest of its C++ runtime, so the strings
// that it frees must be its own too. Those from the shared {fmt} would come from the host program's operator
// new, which may be another: AddressSanitizer's is. This compiles {fmt}'s functions into the library.

#include <fmt/format-inl.h>
