// Writes a C file of calls to the descriptor builtins, each with a FileCheck
// line that expects CuTe's value as an immediate in the PTX.

#ifndef CASES_H
#define CASES_H

#include <cstdint>
#include <fstream>
#include <sstream>
#include <string>

class Cases {
public:
  explicit Cases(const char *Path) : Out(Path) {
    Out << "#define SHARED(A) ((__attribute__((address_space(3))) void *)(A))\n"
           "void cases(volatile unsigned long long *out) {\n";
  }
  ~Cases() { Out << "// CHECK-NEXT: ret;\n}\n"; }

  void expect(uint64_t Value, const std::string &Call) {
    Out << (IsFirst ? "// CHECK: " : "// CHECK-NEXT: ")
        << "st.volatile.b64 [%rd1], " << int64_t(Value) << ";\n*out = " << Call
        << ";\n";
    IsFirst = false;
  }

private:
  std::ofstream Out;
  bool IsFirst = true;
};

template <typename First, typename... Rest>
std::string call(const std::string &Name, First Head, Rest... Tail) {
  std::ostringstream Text;
  Text << Name << '(' << Head;
  ((Text << ", " << Tail), ...);
  return Text.str() + ')';
}

/// The `Index`th of a fixed sequence of well-mixed words.
constexpr uint32_t noise(uint32_t Index) {
  uint64_t X = (Index + 1) * 0x9e3779b97f4a7c15;
  return (X ^ X >> 29) * 0xbf58476d1ce4e5b9 >> 32;
}

#endif
