set(LLVM_LINK_COMPONENTS Support)

add_tablegen(nvvm-async-tblgen NVVM_ASYNC
  NVVMAsyncTableGen.cpp
  )
