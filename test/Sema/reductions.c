// RUN: %clang_cc1 -triple nvptx64 -std=c23 -fsyntax-only -verify %s

void stores(void *p, void *mbar, short h) {
  int three[3];
  __nvvm_st_async(p, h, mbar);                // expected-error {{'value'}}
  __nvvm_st_async(p, three, mbar);            // expected-error {{'value'}}
  __nvvm_st_async_release(p, h, "cta");       // expected-error {{'scope'}}
  __nvvm_st_async_release(p, h, "gpu", true); // expected-error {{'mmio'}}
  __nvvm_red_async(p, 1, mbar, "mul", "u32"); // expected-error {{'op'}}
  __nvvm_red_async(p, 1, mbar, "add", "f32"); // expected-error {{'type'}}
  __nvvm_st_bulk(p, 12);                      // expected-error {{'size'}}
}

// Neither has as many bits as its size says.
typedef float Padded [[clang::ext_vector_type(3)]];
enum Flag : bool { Set };

void partlyPadding(void *p, void *mbar, Padded v, enum Flag f) {
  __nvvm_st_async(p, v, mbar);          // expected-error {{'value'}}
  __nvvm_st_async_release(p, f, "gpu"); // expected-error {{'value'}}
}

void multimem(void *p) {
  float eight[8];
  int pair[2];
  // expected-error@+1 {{needs a 'scope'}}
  __nvvm_multimem_st(p, 1, "b32", "release");
  // expected-error@+1 {{'sem'}}
  __nvvm_multimem_st(p, 1, "b32", "acquire", "sys");
  // expected-error@+1 {{'d'}}
  __nvvm_multimem_ld_reduce(eight, p, "add", "f32");
  // expected-error@+1 {{'acc'}}
  __nvvm_multimem_ld_reduce(pair, p, "add", "f16x2", nullptr, nullptr, "f16");
  // expected-error@+1 {{takes an 'acc' only when 'op' is add}}
  __nvvm_multimem_ld_reduce(pair, p, "max", "f16x2", nullptr, nullptr, "f32");
}

void vectors(void *p) {
  float two[2], four[4];
  // expected-error@+1 {{'value'}}
  __nvvm_red_vec(p, 1.0f, "add", "f32");
  // expected-error@+1 {{'sem'}}
  __nvvm_red_vec(p, two, "add", "f32", "acquire");
  // expected-error@+1 {{must have the same length}}
  __nvvm_atom_vec(two, p, four, "add", "f32");
}
