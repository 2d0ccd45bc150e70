efield_library(physics
  SOURCES
    ball_flux.cpp body_system.cpp contours.cpp energy.cpp field_lines.cpp flux.cpp gates.cpp integrator.cpp
    level_set.cpp line_seeds.cpp line_tracer.cpp neighbourhood.cpp pace.cpp probe.cpp recording.cpp rod_flux.cpp
    run.cpp simulation.cpp snapshot.cpp sources.cpp speed_trials.cpp
  PUBLIC efield_scene efield_kernels Threads::Threads
  PRIVATE OpenMP::OpenMP_CXX)
