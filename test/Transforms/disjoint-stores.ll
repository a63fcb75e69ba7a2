; DSE steps over stores to other bytes of one base, and still finds those behind.
; RUN: opt -passes=dse -S %s | FileCheck %s

; CHECK-LABEL: @behind(
; CHECK-NOT:  store i32 1
; CHECK:      store i32 2
; CHECK-NEXT: store i32 3
; CHECK-NEXT: store i32 4
define void @behind(ptr %p) {
  %before = getelementptr i8, ptr %p, i64 -4
  %after = getelementptr i8, ptr %p, i64 4
  store i32 1, ptr %p
  store i32 2, ptr %before
  store i32 3, ptr %after
  store i32 4, ptr %p
  ret void
}

; CHECK-LABEL: @read(
; CHECK:      store i32 1
; CHECK-NEXT: store i32 2
; CHECK-NEXT: load
; CHECK-NEXT: store i32 3
; CHECK-NEXT: store i32 4
define i32 @read(ptr %p) {
  %after = getelementptr i8, ptr %p, i64 4
  %far = getelementptr i8, ptr %p, i64 8
  store i32 1, ptr %p
  store i32 2, ptr %after
  %v = load i32, ptr %p
  store i32 3, ptr %far
  store i32 4, ptr %p
  ret i32 %v
}

; CHECK-LABEL: @wider(
; CHECK-NOT: store i32
; CHECK:     store i64 2
define void @wider(ptr %p) {
  %after = getelementptr i8, ptr %p, i64 4
  store i32 0, ptr %p
  store i32 1, ptr %after
  store i64 2, ptr %p
  ret void
}
