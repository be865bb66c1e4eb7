// The mesh kernels on the GPU, under the name that the catalog includes.
#pragma once

#include "cuda/brick_sorting.hpp"
#include "cuda/brick_spreading.hpp"
#include "cuda/grid_reading.hpp"
