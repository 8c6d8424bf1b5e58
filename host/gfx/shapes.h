// The solid records that shapes are made of.
#pragma once

#include "gfx/pen.h"

// Appends a filled triangle.
brasa_status shapes_triangle(const double *first, const double *second, const double *third);
