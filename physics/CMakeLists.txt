efield_library(physics
  SOURCES
    ball_flux.cpp body_system.cpp boundary_mesh.cpp conductor_basis.cpp conductor_system.cpp contours.cpp energy.cpp
    extended_flux.cpp field_lines.cpp fixture_contact.cpp fixture_faults.cpp flux.cpp gates.cpp guidance.cpp
    guided_stepper.cpp integrator.cpp level_set.cpp line_seeds.cpp line_tracer.cpp linkage.cpp neighbourhood.cpp
    pace.cpp probe.cpp recording.cpp rod_flux.cpp run.cpp shell_choice.cpp shielding.cpp simulation.cpp snapshot.cpp sources.cpp
    speed_trials.cpp spheres.cpp surface_charge.cpp surroundings.cpp
  PUBLIC efield_scene efield_kernels Threads::Threads
  PRIVATE Eigen3::Eigen OpenMP::OpenMP_CXX)
# Waking threads takes longer than the products of a solve.
target_compile_definitions(efield_physics PRIVATE EIGEN_DONT_PARALLELIZE)
