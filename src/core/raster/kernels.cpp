#include "core/raster/kernels.h"

#ifdef __x86_64__
#include <cpuid.h>
#endif

namespace undula {

#define UNDULA_DECLARE_KERNELS(isa) \
  namespace isa {                   \
  extern const Kernels kernels;     \
  }

UNDULA_DECLARE_KERNELS(scalar)
UNDULA_DECLARE_KERNELS(sse4)
UNDULA_DECLARE_KERNELS(avx2)
UNDULA_DECLARE_KERNELS(avx512)
UNDULA_DECLARE_KERNELS(neon)
UNDULA_DECLARE_KERNELS(wasm)

namespace {

/// Slowest first. A CPU that runs one also runs those before it.
constexpr std::array built_kernels = {
    &scalar::kernels,
#ifdef UNDULA_HAS_SSE4
    &sse4::kernels,
#endif
#ifdef UNDULA_HAS_AVX2
    &avx2::kernels,
#endif
#ifdef UNDULA_HAS_AVX512
    &avx512::kernels,
#endif
#ifdef UNDULA_HAS_NEON
    &neon::kernels,
#endif
#ifdef UNDULA_HAS_WASM
    &wasm::kernels,
#endif
};

bool cpu_runs([[maybe_unused]] const Kernels* kernels) {
#ifdef __x86_64__
  __builtin_cpu_init();
  if (kernels->name == "sse4") return __builtin_cpu_supports("sse4.2");
  if (kernels->name == "avx2") {
    unsigned eax = 0, ebx = 0, ecx = 0, edx = 0;  // Clang 14 has no name for F16C.
    __get_cpuid(1, &eax, &ebx, &ecx, &edx);
    return __builtin_cpu_supports("avx2") && (ecx & bit_F16C) != 0;
  }
  if (kernels->name == "avx512") {
    return __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
           __builtin_cpu_supports("avx512bw");
  }
#endif
  return true;
}

}  // namespace

std::span<const Kernels* const> available_kernels() {
  return {built_kernels.begin(), std::ranges::find_if_not(built_kernels, cpu_runs)};
}

}  // namespace undula
