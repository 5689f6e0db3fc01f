#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include <xsimd/xsimd.hpp>

// Sixteen bytes at a time: WebAssembly SIMD in the engine, SSE or NEON in native tests.
namespace riffle::simd {

constexpr size_t kLanes = 16;
using Bytes = xsimd::make_sized_batch_t<uint8_t, kLanes>;
using Matches = Bytes::batch_bool_type;

inline Bytes load(const char* from) {
  return Bytes::load_unaligned(reinterpret_cast<const uint8_t*>(from));
}

inline void store(char* to, Bytes bytes) { bytes.store_unaligned(reinterpret_cast<uint8_t*>(to)); }

inline Bytes splat(char byte) { return {static_cast<uint8_t>(byte)}; }

// Each lane becomes the table's byte at that index. Precondition: every index is below 16.
inline Bytes lookUp(Bytes table, Bytes indices) {
#ifdef __wasm_simd128__
  return wasm_i8x16_swizzle(table, indices);  // xsimd would go a byte at a time.
#else
  return xsimd::swizzle(table, indices);
#endif
}

// Bit n is set if lane n matched.
inline uint32_t bits(Matches matches) { return static_cast<uint32_t>(matches.mask()); }

// Bit n is set if byte n is not ASCII.
inline uint32_t nonAsciiBits(Bytes bytes) {
  return static_cast<uint32_t>((xsimd::bitwise_cast<int8_t>(bytes) < int8_t{0}).mask());
}

inline Matches isBetween(Bytes bytes, char least, char most) {
  return bytes - splat(least) <= splat(static_cast<char>(most - least));
}

// All ones in the first `count` lanes, and zero in the others.
inline Bytes onesInFirst(size_t count) {
  static constexpr auto kOnesThenZeros = [] {
    std::array<uint8_t, 2 * kLanes> bytes{};
    std::fill_n(bytes.begin(), kLanes, 0xFF);
    return bytes;
  }();
  return Bytes::load_unaligned(&kOnesThenZeros[kLanes - count]);
}

// The bits of the lanes that hold text when `remaining` bytes of it are left.
inline uint32_t firstLanes(size_t remaining) {
  return remaining >= kLanes ? 0xFFFFU : (1U << remaining) - 1;
}

}  // namespace riffle::simd
