// The cross compilers have no libdeflate. Of what is hashed, only a TIFF would call it, and no
// scene has one.
#include <libdeflate.h>

#include <cstdlib>

libdeflate_decompressor* libdeflate_alloc_decompressor() { std::abort(); }
void libdeflate_free_decompressor(libdeflate_decompressor* /*decompressor*/) { std::abort(); }
libdeflate_result libdeflate_zlib_decompress(libdeflate_decompressor* /*decompressor*/,
                                             const void* /*in*/, size_t /*in_nbytes*/,
                                             void* /*out*/, size_t /*out_nbytes_avail*/,
                                             size_t* /*actual_out_nbytes_ret*/) {
  std::abort();
}
