efield_layer(physics
  PUBLIC efield_scene efield_kernels
  PRIVATE Eigen3::Eigen OpenMP::OpenMP_CXX
  ALONE boundary/conductor_system.cpp)
target_compile_definitions(efield_physics PRIVATE EIGEN_DONT_PARALLELIZE)
