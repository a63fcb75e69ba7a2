#include "clang/Basic/OffloadArch.h"
#include <bitset>

extern const unsigned Size =
    sizeof(std::bitset<static_cast<int>(clang::OffloadArch::LAST)>);
