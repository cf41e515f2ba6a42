// bench-case NAME FOLDER writes a generated case: its job, its samples and its truth.

#include "absl/strings/str_format.h"
#include "bench/cases/generated_case.h"

int main(int argc, char** argv) {
  if (argc != 3) {
    absl::FPrintF(stderr, "Usage: bench-case NAME FOLDER\n");
    return 2;
  }
  const auto generated = transect::bench::GenerateCase(argv[1]);
  const absl::Status status = generated.ok() ? WriteCase(*generated, argv[2]) : generated.status();
  if (!status.ok()) absl::FPrintF(stderr, "bench-case: %s\n", status.message());
  return status.ok() ? 0 : 1;
}
