// bench-service FOLDER JOB: times queries to the server of a data folder, beside the same work done
// in this process and beside an empty call.

#include <grpcpp/create_channel.h>

#include "absl/log/absl_check.h"
#include "absl/strings/str_format.h"
#include "bench/timing.h"
#include "core/model/model.h"
#include "server/paths.h"
#include "server/store/store.h"
#include "transect/v1/service.grpc.pb.h"

namespace transect::bench {
namespace {

using Stub = v1::TransectService::Stub;

void MeasureGrid(Stub& stub, const std::string& job, const Model& model) {
  v1::QueryGridRequest request;
  request.set_job(job);
  double points = 1;
  for (const auto& [name, count] : {std::pair("t", 250), std::pair("x", 8192)}) {
    v1::GridAxis& axis = *request.add_axes();
    axis.set_name(name);
    axis.set_count(count);
    points *= count;
  }
  const auto in_process = [&] {
    ABSL_CHECK_OK(model.EvaluateGrid(request.axes(), false,
                                     [](const Evaluation&) { return absl::OkStatus(); }));
    return points;
  };
  const auto remote = [&] {
    grpc::ClientContext context;
    const auto stream = stub.QueryGrid(&context, request);
    double received = 0;
    for (v1::QueryResponse response; stream->Read(&response);) {
      received += response.rows().columns(0).values_size();
    }
    ABSL_CHECK(stream->Finish().ok() && received == points);
    return points;
  };
  const std::vector<double> rates = Rates({in_process, remote}, 4);
  absl::PrintF(
      "  8,192 x 250 grid: %.2f million points a second in process, %.2f through gRPC (%.0f%%)\n",
      rates[0] / 1e6, rates[1] / 1e6, 100 * rates[1] / rates[0]);
}

void MeasureOnePoint(Stub& stub, const std::string& job) {
  v1::QueryPointsRequest request;
  request.set_job(job);
  for (const char* name : {"t", "x"}) {
    v1::Column& column = *request.mutable_points()->add_columns();
    column.set_name(name);
    column.add_values(0.1);
  }
  const auto empty = [&] {
    grpc::ClientContext context;
    v1::ServerInfo info;
    ABSL_CHECK(stub.GetServerInfo(&context, {}, &info).ok());
    return 1;
  };
  const auto one_point = [&] {
    grpc::ClientContext context;
    context.set_initial_metadata_corked(true);
    const auto stream = stub.QueryPoints(&context);
    stream->WriteLast(request, {});
    v1::QueryResponse response;
    ABSL_CHECK(stream->Read(&response) && stream->Finish().ok());
    return 1;
  };
  const std::vector<double> rates = Rates({empty, one_point});
  absl::PrintF("  one point: %.0f us, against %.0f us for an empty call (%.2fx)\n", 1e6 / rates[1],
               1e6 / rates[0], rates[0] / rates[1]);
}

}  // namespace
}  // namespace transect::bench

int main(int argc,
         char** argv) {  // NOLINT(bugprone-exception-escape): any failure ends a benchmark.
  using transect::Store;
  ABSL_CHECK_EQ(argc, 3) << "Usage: bench-service FOLDER JOB";
  // The server holds the folder, but has no upload in progress that opening it could disturb.
  const std::unique_ptr<Store> store = Store::Open(argv[1], transect::JournalFor(argv[1])).value();
  const auto model =
      transect::Model::Load(store->ReadModel(store->FindJob(argv[2]).value()).value()).value();
  transect::bench::Stub stub(
      grpc::CreateChannel("unix:" + transect::PrivateSocketPath(argv[1]).value().string(),
                          grpc::InsecureChannelCredentials()));
  transect::bench::MeasureGrid(stub, argv[2], *model);
  transect::bench::MeasureOnePoint(stub, argv[2]);
}
