#pragma once
#include <cmath>
#include <cstdlib>
#define knob(name, fallback)                                                                             \
    ([] {                                                                                                \
        static const double v = std::getenv("K_" name) ? std::atof(std::getenv("K_" name)) : (fallback); \
        return v;                                                                                        \
    }())
