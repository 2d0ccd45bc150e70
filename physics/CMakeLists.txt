efield_layer(physics
  PUBLIC efield_scene efield_kernels
  PRIVATE Eigen3::Eigen
  ALONE boundary/boundary_system.cpp dynamics/constraints/link_matrix.cpp lines/bundles/line_balance.cpp)
