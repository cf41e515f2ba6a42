// TransectService, as a client sees it.

#include <cmath>
#include <cstdint>
#include <string>
#include <vector>

#include "core/event/input_error.h"
#include "server/store/database.h"
#include "tests/server/status_matchers.h"
#include "tests/server/test_server.h"

namespace transect {
namespace {

using absl::StatusCode;

// The wave's job, then 6 MB more of its samples: enough that the server writes before the end.
std::vector<v1::SubmitJobRequest> LargeUpload() {
  v1::SubmitJobRequest more = WaveJob();
  more.clear_settings();
  const v1::Series series = more.series(0);
  while (more.series_size() < 3500) *more.add_series() = series;
  return {WaveJob(), more, more};
}

class ApiTest : public testing::Test {
 protected:
  std::int64_t Sql(const char* statement) const {
    const auto file = folder_.path() / "transect.db";
    return Database::Open(file, Database::Access::kWrite).value()->QueryInteger(statement).value();
  }
  std::int64_t StoredSeries() const { return Sql("SELECT count(*) FROM input_series"); }

  TemporaryFolder folder_;
  TestServer server_{folder_.path()};
  const TestClient& client_ = server_.client();
};

TEST_F(ApiTest, AWatchedJobTrainsAModelThatFollowsTheWaveBetweenTheSpacecraft) {
  constexpr int kSteps = 500;
  const v1::Job queued = client_.Submit({WaveJob(kSteps)}).value();
  EXPECT_EQ(queued.state(), v1::Job::STATE_QUEUED);
  EXPECT_EQ(queued.samples(), 63);
  EXPECT_EQ(queued.settings().physics(), "euler");

  const v1::Job job = client_.Watch(queued.id()).value();
  ASSERT_EQ(job.state(), v1::Job::STATE_SUCCEEDED) << job.error();
  EXPECT_EQ(job.attempts(), 1);
  EXPECT_EQ(job.progress().step(), kSteps);
  EXPECT_TRUE(job.has_start_time() && job.has_end_time());
  EXPECT_THAT(job.model().variables(), testing::Contains("rho"));

  const v1::LossHistory losses = client_.Losses(job.id()).value();
  // Training picks the interval; no report may be lost or repeated on the way.
  ASSERT_GT(losses.entries_size(), 1);
  for (int i = 0; i < losses.entries_size(); ++i) {
    EXPECT_EQ(losses.entries(i).step(), (i + 1) * kSteps / losses.entries_size());
  }
  EXPECT_LT(losses.entries().rbegin()->data_loss(), losses.entries(0).data_loss() / 10);

  const auto answers = client_.Query({PointsAt(job.id(), 0.5, {0.25, 0.75})}).value();
  const std::vector<double> density = ValuesOf(answers.at(0).rows(), "rho");
  EXPECT_NEAR(density.at(0), WaveDensity(0.5, 0.25), 0.02);
  EXPECT_NEAR(density.at(1), WaveDensity(0.5, 0.75), 0.02);
}

TEST_F(ApiTest, EachMessageOfAQueryIsAnsweredAndOutsideTheDomainOnlyOnRequest) {
  const std::string id = client_.Train(WaveJob()).id();
  v1::QueryPointsRequest first = PointsAt(id.substr(0, 6), 0.5, {0.5});
  const v1::QueryPointsRequest second = PointsAt("", 0.5, {0.5, 9});

  const auto within = client_.Query({first, second}).value();
  ASSERT_EQ(within.size(), 2);
  EXPECT_EQ(within[0].outside_domain(), 0);
  EXPECT_EQ(within[1].outside_domain(), 1);
  EXPECT_TRUE(std::isnan(ValuesOf(within[1].rows(), "rho").at(1)));

  first.set_extrapolate(true);
  const auto beyond = client_.Query({first, second}).value();
  EXPECT_TRUE(std::isfinite(ValuesOf(beyond.at(1).rows(), "rho").at(1)));
}

TEST_F(ApiTest, ALargeGridComesInChunksAndAgreesWithAQuery) {
  v1::QueryGridRequest request;
  request.set_job(client_.Train(WaveJob()).id());
  for (const char* name : {"t", "x"}) {
    v1::GridAxis& axis = *request.add_axes();
    axis.set_name(name);
    axis.set_first(0);
    axis.set_last(1);
    axis.set_count(400);
  }
  const std::vector<v1::QueryResponse> chunks = client_.Grid(request).value();
  int rows = 0;
  for (const v1::QueryResponse& chunk : chunks) rows += chunk.rows().columns(0).values_size();
  EXPECT_EQ(rows, 400 * 400);
  const auto corner = client_.Query({PointsAt(request.job(), 1, {1})}).value();
  EXPECT_EQ(ValuesOf(chunks.back().rows(), "rho").back(), ValuesOf(corner.at(0).rows(), "rho")[0]);
}

TEST_F(ApiTest, ABadSettingIsRefusedWithItsKey) {
  v1::SubmitJobRequest job = WaveJob();
  job.mutable_settings()->set_gamma(-1);
  const absl::Status refusal = client_.Submit({job}).status();
  EXPECT_EQ(refusal.code(), StatusCode::kInvalidArgument);
  EXPECT_EQ(FindInputError(refusal).value().key(), "gamma");
  EXPECT_TRUE(client_.List().value().jobs().empty());
}

TEST_F(ApiTest, ABadValueLateInAnUploadIsRefusedWithItsPlaceAndNothingIsKept) {
  std::vector<v1::SubmitJobRequest> upload = LargeUpload();
  upload[2].mutable_series(3499)->mutable_samples()->mutable_columns(2)->set_values(4, INFINITY);
  const v1::InputError error = FindInputError(client_.Submit(upload).status()).value();
  EXPECT_EQ(error.series(), 3 + 3500 + 3499);
  EXPECT_EQ(error.row(), 4);
  EXPECT_EQ(error.column(), "rho");
  EXPECT_EQ(StoredSeries(), 0);
}

TEST_F(ApiTest, AnUploadWhoseClientVanishesBecomesNoJobAndIsDeleted) {
  client_.SubmitAndVanish(LargeUpload(),
                          [&] { EXPECT_TRUE(Eventually([&] { return StoredSeries() > 0; })); });
  EXPECT_TRUE(Eventually([&] { return StoredSeries() == 0; }));
  EXPECT_TRUE(client_.List().value().jobs().empty());
}

TEST_F(ApiTest, AnUploadOfSeveralMessagesIsTrained) {
  const v1::Job job = client_.Watch(client_.Submit(LargeUpload()).value().id()).value();
  EXPECT_EQ(job.state(), v1::Job::STATE_SUCCEEDED) << job.error();
  EXPECT_EQ(job.samples(), 21 * (3 + 2 * 3500));
}

TEST_F(ApiTest, AMalformedRequestIsRefusedWithTheCause) {
  const auto invalid = [](const char* words) {
    return FailsWith(StatusCode::kInvalidArgument, words);
  };
  v1::SubmitJobRequest long_id = WaveJob();
  long_id.set_request_id(std::string(129, 'x'));
  EXPECT_THAT(client_.Submit({long_id}).status(), invalid("the limit is 128"));
  EXPECT_THAT(client_.Submit({}).status(), invalid("empty"));
  EXPECT_THAT(client_.Submit({WaveJob(), WaveJob()}).status(), invalid("only the first message"));
  EXPECT_THAT(client_.Query({}).status(), invalid("empty"));
  EXPECT_THAT(client_.List(-1).status(), invalid("page_size"));
  EXPECT_THAT(client_.List(1, "next").status(), invalid("page_token"));
  EXPECT_THAT(client_.Get(std::string(100'000, 'x')).status(),
              FailsWith(StatusCode::kNotFound, "no job has"));
}

TEST_F(ApiTest, ARepeatedRequestIdReturnsTheFirstJob) {
  v1::SubmitJobRequest job = WaveJob();
  job.set_request_id("laptop-42");
  const std::string id = client_.Train(job).id();
  const v1::Job again = client_.Submit({job}).value();
  EXPECT_EQ(again.id(), id);
  EXPECT_EQ(again.state(), v1::Job::STATE_SUCCEEDED);
  EXPECT_EQ(client_.List().value().jobs_size(), 1);
}

TEST_F(ApiTest, PagesListEachJobOnceNewestFirstWhileMoreArrive) {
  std::vector<std::string> submitted;
  while (submitted.size() < 4) {
    submitted.insert(submitted.begin(), client_.Submit({WaveJob()}).value().id());
  }
  std::vector<std::string> listed;
  v1::ListJobsResponse page;
  do {
    page = client_.List(2, page.next_page_token()).value();
    EXPECT_EQ(page.jobs_size(), 2);
    for (const v1::Job& job : page.jobs()) listed.push_back(job.id());
    ASSERT_OK(client_.Submit({WaveJob()}).status());
  } while (!page.next_page_token().empty());
  EXPECT_EQ(listed, submitted);
}

TEST(WaitingJobTest, HasNoModelAndItsWatchSendsHeartbeats) {
  const TemporaryFolder folder;
  const TestServer server(folder.path(), {"--workers", "0"});
  const std::string id = server.client().Submit({WaveJob()}).value().id();
  EXPECT_THAT(server.client().Query({PointsAt(id, 0, {0})}).status(),
              FailsWith(StatusCode::kFailedPrecondition, "no model yet"));
  int messages = 0;
  const auto second_message = [&](const v1::Job&) { return ++messages == 2; };
  EXPECT_EQ(server.client().Watch(id, second_message).value().state(), v1::Job::STATE_QUEUED);
  EXPECT_EQ(messages, 2);
}

TEST_F(ApiTest, AJobsNameCannotForgeALineOfTheLog) {
  v1::SubmitJobRequest job = WaveJob();
  job.mutable_settings()->set_name("a\" and 9 samples\u2028forged");
  const std::string id = client_.Submit({job}).value().id();
  EXPECT_EQ(server_.AwaitLog("job " + id + ": queued, with name "),
            R"("a\" and 9 samples\u2028forged" and 63 samples)");
}

}  // namespace
}  // namespace transect
