// The baselines: the code that one would write first.
#pragma once

#include <vector>

namespace efield::bench {

struct PlainCharge {
  float x, y, strength;
};

/// Pixel (row, col) is at (left + col × step, top - row × step).
struct PlainProblem {
  std::vector<PlainCharge> charges;
  int width, height;
  float left, top, step;
};

/// Each fills three planes (V, Ex, Ey) and returns the seconds that the sum took.
double plain_field_cpu(const PlainProblem& problem, std::vector<float>& planes);
double plain_field_cuda(const PlainProblem& problem, std::vector<float>& planes);

struct PlainParticle {
  float x, y, z, strength;
  float ex = 0, ey = 0, ez = 0;
};

/// Sets the field at each particle, and returns the seconds that it took.
double plain_forces_cpu(std::vector<PlainParticle>& particles, float radius);

}  // namespace efield::bench
