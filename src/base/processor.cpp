#include "base/processor.h"

#ifdef __x86_64__
#include <cpuid.h>
#include <immintrin.h>
#endif

namespace sandglass {

#ifdef __x86_64__

namespace {

[[gnu::target("xsave")]] auto registers_that_the_system_saves() { return _xgetbv(0); }

}  // namespace

// The release's compiler has no runtime for __builtin_cpu_supports.
bool has_wide_vectors() {
  constexpr unsigned kWideRegisters = 0b110;
  unsigned a = 0;
  unsigned b = 0;
  unsigned c = 0;
  unsigned d = 0;
  if (__get_cpuid(1, &a, &b, &c, &d) == 0 || (c & bit_OSXSAVE) == 0) return false;
  if ((registers_that_the_system_saves() & kWideRegisters) != kWideRegisters) return false;
  return __get_cpuid_count(7, 0, &a, &b, &c, &d) != 0 && (b & bit_AVX2) != 0;
}

#else

bool has_wide_vectors() { return false; }

#endif

}  // namespace sandglass
