#!/bin/sh
# Builds a test of the model and runs it. EDIT is a sed command that breaks the example.
# usage: run.sh CUDA EXAMPLE-model.cpp FOLDER [EDIT]
set -eu
cuda=$1 test=$2 folder=$3${4:+/broken} edit=${4:-}
root=$(dirname "$0")/../../../..
example=$(basename "$test" -model.cpp).cu

mkdir -p "$folder"
sed -e "$edit" -e 's/\(\w*\)<<<\(.*\)>>>/model::chevrons(\1, \2)/' \
  "$root/examples/$example" > "$folder/$example"
clang++ -std=c++20 -O1 -fno-strict-aliasing "$test" -o "$folder/model" \
  -I"$folder" -I"$root/examples" -I"$root/clang/lib/Headers" -isystem "$cuda/include"
exec "$folder/model"
