transect_test(engine_test SOURCES engine_test.cc LINK transect_torch_engine transect_train)
transect_test(numerics_test
  SOURCES cases_test.cc ensemble_codec_test.cc physics_test.cc sampled_problem.cc sampler_test.cc
          trainer_test.cc
  LINK transect_cases transect_ensemble_codec transect_train)
