find_package(Eigen3 CONFIG REQUIRED)

transect_library(transect_train
  SOURCES collocation_sampler.cc field_statistics.cc formulas.cc front_sampler.cc lbfgs.cc
          measurement_sampler.cc member.cc optimizer.cc options.cc paper_method.cc robust_method.cc
          robust_objective.cc soap.cc trainer.cc
  PUBLIC transect_engine transect_physics PRIVATE Eigen3::Eigen)
# So that the optimisers' loops, square roots included, are vectorised.
target_compile_options(transect_train PRIVATE -O3 -fno-math-errno)
