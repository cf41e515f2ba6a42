"""Reconstructs a generated shock tube, and compares the result with the exact solution."""

import os

from bench.programs import HOME, generate_case, reconstruct


def main() -> None:
    case = generate_case("shock-tube")
    print("Four spacecraft cross Sod's shock tube and take 75 samples each:")
    print(f"  transect submit {os.path.relpath(case)}/job.toml\n", flush=True)
    outcome = reconstruct(case, {}, quiet=False)
    print(f"""
Against the exact solution, at 12,288 points between the tracks:
  error                       {outcome.score.error:.4f}  (0 is the truth, 1 a constant guess)
  relative error in density   {outcome.score.relative_density:.2%}
  relative error in pressure  {outcome.score.relative_pressure:.2%}
  time from submit to model   {outcome.seconds:.1f} s

To look at a cut through it:
  TRANSECT_HOME={os.path.relpath(HOME)} build/bin/transect grid shock-tube --t 0.2 --x 0:1:21""")


if __name__ == "__main__":
    main()
