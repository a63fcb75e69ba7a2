# Tells the clang in BIN where CUDA is, and puts ptxas beside it.

file(MAKE_DIRECTORY "${BIN}")
file(CREATE_LINK "${PTXAS}" "${BIN}/ptxas" SYMBOLIC)
foreach(driver IN ITEMS clang clang++)
  # The dollar sign puts a linker option after the user's. clang drops a bare -L there.
  file(CONFIGURE OUTPUT "${BIN}/${driver}.cfg" @ONLY CONTENT [["--cuda-path=@CUDA_ROOT@"
"--ptxas-path=@PTXAS@"
$-Xlinker "$-L@CUDA_ROOT@/lib64"
]])
endforeach()
