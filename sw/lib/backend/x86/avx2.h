/* What the files of the avx2 back end share. They build with no compiler flags: functions between
 * COSET_AVX2_BEGIN and COSET_AVX2_END may use the extensions that registry.c asks the CPU for. */
#ifndef COSET_X86_AVX2_H
#define COSET_X86_AVX2_H

#include <immintrin.h>

#include "common/bytes.h"
#include "common/ct.h"

#ifdef __clang__
#define COSET_AVX2_BEGIN                                                                      \
    _Pragma("clang attribute push(__attribute__((target(\"avx2,bmi,bmi2,pclmul,popcnt\"))), " \
            "apply_to = function)")
#define COSET_AVX2_END _Pragma("clang attribute pop")
#else
#define COSET_AVX2_BEGIN \
    _Pragma("GCC push_options") _Pragma("GCC target(\"avx2,bmi,bmi2,pclmul,popcnt\")")
#define COSET_AVX2_END _Pragma("GCC pop_options")
#endif

#endif
