#pragma once

#include "cuda/brick_sorting.hpp"
#include "cuda/brick_spreading.hpp"
#include "cuda/grid_reading.hpp"
