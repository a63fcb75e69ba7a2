#include <nvptx_async.h>

__global__ void kernel(bool *Out) { *Out = nvptx::electInWarp(); }

int main() {}
