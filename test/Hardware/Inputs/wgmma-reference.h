// Random operands for one wgmma, laid out as the PTX ISA says, and the result
// that they must give. All values are integers that every step holds exactly.

#ifndef NVPTX_ASYNC_TEST_WGMMA_REFERENCE_H
#define NVPTX_ASYNC_TEST_WGMMA_REFERENCE_H

#include "harness.h"
#include <algorithm>
#include <bit>
#include <climits>
#include <cstring>
#include <string_view>

constexpr int Threads = 128, Rows = 64;
/// A row of A has this size in every form. A sparse A stands for twice as much.
constexpr int RowBytes = 32;
constexpr int StartOfB = 10 << 10, SharedBytes = 44 << 10;

/// An element type. b1 is handled as bytes of eight elements.
struct Type {
  const char *Name;
  int Bytes;
  int ExponentBits = 0;
  bool Signed = true;

  constexpr bool isFloat() const { return ExponentBits; }
  constexpr bool is(const Type &Other) const {
    return std::string_view(Name) == Other.Name;
  }

  int draw(Random &R) const {
    if (isFloat())
      return R.between(-4, 4);
    return Signed ? R.between(-128, 127) : R.between(0, 255);
  }

  uint32_t encode(int Value) const {
    if (!isFloat() || !Value)
      return Value;
    int FractionBits = 8 * Bytes - 1 - ExponentBits;
    unsigned Magnitude = std::abs(Value);
    int Exponent = std::bit_width(Magnitude) - 1;
    uint32_t Biased = Exponent + (1 << (ExponentBits - 1)) - 1;
    return uint32_t(Value < 0) << (8 * Bytes - 1) | Biased << FractionBits |
           (Magnitude - (1 << Exponent)) << FractionBits >> Exponent;
  }
};

namespace types {
constexpr Type f16{"f16", 2, 5}, bf16{"bf16", 2, 8}, tf32{"tf32", 4, 8},
    e4m3{"e4m3", 1, 4}, e5m2{"e5m2", 1, 5}, s8{"s8", 1}, u8{"u8", 1, 0, false},
    b1{"b1", 1, 0, false};
} // namespace types

/// The constant operands of a wgmma and of its descriptors.
struct Form {
  int N, Selector, SwizzleA, SwizzleB;
  bool Sparse, RegisterA, NegateA, NegateB, TransposeA, TransposeB, Satfinite;
};

/// Where a matrix is in shared memory. Its descriptor is built for another
/// address, and then advanced.
struct Tile {
  int Start, Leading, Stride, BaseOffset, Advance;
};

/// What the kernel gets, apart from the accumulator.
struct Operands {
  alignas(16) uint8_t Shared[SharedBytes];
  uint32_t A[Threads][4];
  uint32_t Metadata[Threads];
  Tile TileA, TileB;
  bool ScaleD;
};

class Problem {
public:
  Operands Ops;
  /// The accumulators of all threads, before and after.
  std::vector<double> Before, After;

  Problem(Type A, Type B, Form F, Random &R) : A(A), B(B), F(F), R(R) {
    for (uint8_t &Byte : Ops.Shared)
      Byte = R.bits();
    Ops.ScaleD = R.between(0, 3);
    int DepthBytes = RowBytes << F.Sparse;
    ValuesA = drawMatrix(A, Rows, RowBytes);
    ValuesB = drawMatrix(B, F.N, DepthBytes);
    Ops.TileA = drawTile(0, F.SwizzleA, F.TransposeA, RowBytes);
    Ops.TileB = drawTile(StartOfB, F.SwizzleB, F.TransposeB, DepthBytes);
    if (F.RegisterA)
      placeInRegisters();
    else
      placeInShared(A, ValuesA, Ops.TileA, F.SwizzleA, F.TransposeA);
    placeInShared(B, ValuesB, Ops.TileB, F.SwizzleB, F.TransposeB);
    for (uint32_t &Word : Ops.Metadata)
      Word = drawMetadata();
    multiply();
  }

  std::string describe() const {
    char Text[200];
    std::snprintf(
        Text, sizeof(Text),
        "%s.%s n%d %s sparse=%d selector=%d negate=%d,%d transpose=%d,%d "
        "swizzle=%d,%d base=%d,%d satfinite=%d scale_d=%d",
        A.Name, B.Name, F.N, F.RegisterA ? "rs" : "ss", F.Sparse, F.Selector,
        F.NegateA, F.NegateB, F.TransposeA, F.TransposeB, F.SwizzleA,
        F.SwizzleB, Ops.TileA.BaseOffset, Ops.TileB.BaseOffset, F.Satfinite,
        Ops.ScaleD);
    return Text;
  }

private:
  using Matrix = std::vector<std::vector<int>>;

  Type A, B;
  Form F;
  Random &R;
  /// B has a row for each column of the result.
  Matrix ValuesA, ValuesB;

  /// The upper of the two rows in which a thread has elements, 8 apart.
  static int firstRow(int Thread) { return Thread / 32 * 16 + Thread % 32 / 4; }

  Matrix drawMatrix(Type T, int Count, int Bytes) {
    Matrix M(Count, std::vector<int>(Bytes / T.Bytes));
    for (auto &Row : M)
      for (int &Value : Row)
        Value = T.draw(R);
    return M;
  }

  Tile drawTile(int Start, int Swizzle, bool Transposed, int DepthBytes) {
    Tile T{Start, 0, 8 * Swizzle, 0, 16 * R.between(-64, 0)};
    if (!Swizzle) {
      T.Leading = 16 * R.between(8, 12);
      T.Stride = 4 * T.Leading;
    } else if (Transposed) {
      T.Leading = DepthBytes / 16 * T.Stride;
    } else {
      T.Start += DepthBytes * R.between(0, Swizzle / DepthBytes - 1);
    }
    if (Swizzle == 128 && R.coin()) {
      T.BaseOffset = R.between(1, 7);
      T.Start += 128 * T.BaseOffset;
    }
    if (Start)
      T.Advance += 16 * R.between(0, 128);
    return T;
  }

  static int address(const Tile &T, int Swizzle, bool Transposed, int Size,
                     int Row, int K) {
    // Memory is made of lines, eight to an atom, along the contiguous axis.
    int Width = Swizzle ? Swizzle : 16;
    int Byte = Size * (Transposed ? Row : K), Line = Transposed ? K : Row;
    bool Swapped = Transposed && !Swizzle;
    int Address = T.Start + Line % 8 * Width + Byte % Width +
                  Line / 8 * (Swapped ? T.Leading : T.Stride) +
                  Byte / Width * (Swapped ? T.Stride : T.Leading);
    return Address ^ ((Address / 128 - T.BaseOffset) * 16 & (Width - 16));
  }

  void placeInShared(Type T, const Matrix &M, const Tile &Where, int Swizzle,
                     bool Transposed) {
    for (size_t Row = 0; Row < M.size(); ++Row)
      for (size_t K = 0; K < M[Row].size(); ++K) {
        uint32_t Bits = T.encode(M[Row][K]);
        int At = address(Where, Swizzle, Transposed, T.Bytes, Row, K);
        std::memcpy(Ops.Shared + At, &Bits, T.Bytes);
      }
  }

  void placeInRegisters() {
    for (int Thread = 0; Thread < Threads; ++Thread)
      for (int Register = 0; Register < 4; ++Register)
        for (int Byte = 0; Byte < 4; Byte += A.Bytes) {
          int Row = firstRow(Thread) + Register % 2 * 8;
          int K = (Register / 2 * 16 + Thread % 4 * 4 + Byte) / A.Bytes;
          uint32_t Bits = A.encode(ValuesA[Row][K]);
          auto *Word = reinterpret_cast<char *>(&Ops.A[Thread][Register]);
          std::memcpy(Word + Byte, &Bits, A.Bytes);
        }
  }

  /// Each four bits hold two rising positions out of four. A tf32 takes two.
  uint32_t drawMetadata() {
    static const int Choices[] = {0x4, 0xe, 0x8, 0xc, 0x9, 0xd};
    uint32_t Word = 0;
    for (int I = 0; I < 8; ++I)
      Word = Word << 4 | Choices[R.between(0, A.Bytes == 4 ? 1 : 5)];
    return Word;
  }

  /// The column of the whole A in which stored element \p K of a row lies.
  int expand(int Row, int K) const {
    if (!F.Sparse)
      return K;
    int Chunk = A.Bytes == 4 ? K : K / 2, Lower = Row / 8 % 2;
    int Quad = Row / 16 * 32 + Row % 8 * 4;
    uint32_t Bits =
        A.Bytes == 1
            ? Ops.Metadata[Quad + Chunk / 8 * 2 + Lower] >> (Chunk % 8 * 4)
            : Ops.Metadata[Quad + F.Selector * 2 + Chunk / 4] >>
                  (Lower * 16 + Chunk % 4 * 4);
    if (A.Bytes == 4)
      return Chunk * 2 + (Bits & 3) / 2;
    return Chunk * 4 + (Bits >> (K % 2 * 2) & 3);
  }

  int64_t dot(int Row, int Column) const {
    bool Bitwise = A.is(types::b1);
    int64_t Sum = 0;
    for (size_t K = 0; K < ValuesA[Row].size(); ++K) {
      int X = ValuesA[Row][K], Y = ValuesB[Column][expand(Row, K)];
      Sum += Bitwise ? std::popcount(unsigned(X & Y)) : X * Y;
    }
    return F.NegateA != F.NegateB ? -Sum : Sum;
  }

  /// Integers often start near a limit, to tell clamping from wrapping.
  int drawAccumulator() {
    int Small = R.between(0, 100);
    if (A.isFloat() || R.coin())
      return Small - 50;
    return R.coin() ? INT_MAX - Small : INT_MIN + Small;
  }

  void multiply() {
    for (int Thread = 0; Thread < Threads; ++Thread)
      for (int I = 0; I < F.N / 2; ++I) {
        int Old = drawAccumulator();
        int64_t New = dot(firstRow(Thread) + I / 2 % 2 * 8,
                          I / 4 * 8 + Thread % 4 * 2 + I % 2) +
                      (Ops.ScaleD ? Old : 0);
        Before.push_back(Old);
        After.push_back(F.Satfinite ? std::clamp<int64_t>(New, INT_MIN, INT_MAX)
                                    : int32_t(New));
      }
  }
};

#endif
