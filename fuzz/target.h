#pragma once

#include <cstddef>
#include <cstdint>

/// libFuzzer's entry. An Error is a fine answer to any input; nothing else may be thrown.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size);
