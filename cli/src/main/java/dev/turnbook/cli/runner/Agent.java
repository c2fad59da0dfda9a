package dev.turnbook.cli.runner;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.google.common.base.Stopwatch;
import com.google.common.base.Throwables;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import dev.turnbook.application.settings.Release;
import dev.turnbook.shared.failure.OperatorError;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.json.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.ConnectException;
import java.net.HttpRetryException;
import java.net.HttpURLConnection;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/**
 * The agent under test. A message may make it act, so each is sent at most once.
 *
 * <p>Each message has a connection of its own, which {@code java.net.http} does not offer. That
 * client also keeps a connection that an HTTP/1.0 server is closing, and then loses a message.
 */
public final class Agent {
  private static final int MAX_ANSWER_BYTES = 1 << 20;
  private static final ExecutorService CALLS =
      Executors.newCachedThreadPool(
          new ThreadFactoryBuilder().setDaemon(true).setNameFormat("agent-call-%d").build());

  static {
    // Otherwise the JDK keeps a connection unless the answer says that it will be closed.
    System.setProperty("http.keepAlive", "false");
  }

  private final URI url;
  private final Map<String, String> headers;
  private final Duration timeout;

  private record Question(
      @JsonProperty("test_result_id") String resultId, String message, List<Said> history) {}

  private record Said(String role, String content) {}

  private record Answer(int status, byte[] body) {
    String quoted() {
      return Refusal.quote(new String(body, UTF_8).strip());
    }
  }

  /** {@code timeout} is for the whole of one answer. */
  public Agent(String url, Map<String, String> headers, Duration timeout) {
    this.url = parse(url);
    this.headers = headers;
    this.timeout = timeout;
  }

  Turn say(String resultId, String message, List<Turn> earlier)
      throws AgentFailure, InterruptedException {
    List<Said> history = new ArrayList<>();
    for (Turn turn : earlier) {
      history.add(new Said("user", turn.message()));
      history.add(new Said("assistant", requireNonNull(turn.reply())));
    }
    byte[] question = Json.OWN.writeValueAsBytes(new Question(resultId, message, history));
    Stopwatch watch = Stopwatch.createStarted();
    Answer answer = askInTime(question);
    long latency = watch.elapsed().toMillis();
    return new Turn(message, reply(answer), latency);
  }

  private Answer askInTime(byte[] question) throws AgentFailure, InterruptedException {
    HttpURLConnection connection = prepare(question.length);
    Future<Answer> answer = CALLS.submit(() -> ask(connection, question));
    try {
      return answer.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
    } catch (TimeoutException e) {
      throw tooSlow();
    } catch (ExecutionException e) {
      throw failure(requireNonNull(e.getCause()));
    } finally {
      // Disconnecting waits for a read that is under way.
      CALLS.execute(connection::disconnect);
      answer.cancel(true);
    }
  }

  private HttpURLConnection prepare(int length) throws AgentFailure {
    try {
      HttpURLConnection connection = (HttpURLConnection) url.toURL().openConnection();
      connection.setRequestMethod("POST");
      connection.setDoOutput(true);
      // A streamed request is never sent again.
      connection.setFixedLengthStreamingMode(length);
      connection.setInstanceFollowRedirects(false);
      connection.setConnectTimeout((int) timeout.toMillis());
      connection.setReadTimeout((int) timeout.toMillis());
      connection.setRequestProperty("Content-Type", "application/json");
      connection.setRequestProperty("Accept", "application/json");
      connection.setRequestProperty("User-Agent", "turnbook/" + Release.VERSION);
      headers.forEach(connection::setRequestProperty);
      return connection;
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private static Answer ask(HttpURLConnection connection, byte[] question)
      throws IOException, InterruptedException {
    try (OutputStream out = connection.getOutputStream()) {
      out.write(question);
    }
    int status;
    try {
      status = connection.getResponseCode();
    } catch (HttpRetryException e) {
      return new Answer(e.responseCode(), new byte[0]);
    }
    if (status < 0) {
      throw new IOException("it is not HTTP");
    }
    try (InputStream in =
        status < 400 ? connection.getInputStream() : connection.getErrorStream()) {
      return new Answer(status, in == null ? new byte[0] : readBounded(in));
    }
  }

  /** Stops when interrupted, since a body that trickles never meets the socket's time-out. */
  private static byte[] readBounded(InputStream in) throws IOException, InterruptedException {
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    byte[] piece = new byte[8192];
    int length;
    while (body.size() <= MAX_ANSWER_BYTES && (length = in.read(piece)) >= 0) {
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
      body.write(piece, 0, length);
    }
    return body.toByteArray();
  }

  private static String reply(Answer answer) throws AgentFailure {
    if (answer.status / 100 != 2) {
      throw new AgentFailure("The agent answered " + answer.status + explain(answer));
    }
    if (answer.body.length > MAX_ANSWER_BYTES) {
      throw new AgentFailure("The agent's answer is larger than 1 MiB.");
    }
    JsonNode reply;
    try {
      reply = Json.INPUT.readTree(answer.body).path("reply");
    } catch (JacksonException | NumberFormatException e) {
      throw new AgentFailure("The agent's answer is not JSON: " + answer.quoted());
    }
    if (!reply.isString()) {
      throw new AgentFailure("The agent's answer has no string \"reply\": " + answer.quoted());
    }
    return reply.stringValue();
  }

  /** The body of a 401 or 403 is left out, since it may repeat the credential. */
  private static String explain(Answer refused) {
    if (refused.status / 100 == 3) {
      return ", a redirect, which is not followed. Give its target as --agent.";
    }
    if (refused.status == 401 || refused.status == 403) {
      return ". Give it credentials with --header-env or --header.";
    }
    return refused.body.length == 0 ? "." : ": " + refused.quoted();
  }

  /** It names only the host and port, since the rest of the address may hold a secret. */
  private AgentFailure failure(Throwable cause) {
    if (cause instanceof SocketTimeoutException) {
      return tooSlow();
    }
    String why =
        cause instanceof UnknownHostException
            ? "the host is unknown"
            : requireNonNullElse(Throwables.getRootCause(cause).getMessage(), cause.toString());
    return new AgentFailure(
        "No answer from the agent at %s (%s).%s"
            .formatted(
                url.getRawAuthority(),
                why,
                cause instanceof ConnectException ? " Is it running?" : ""));
  }

  private AgentFailure tooSlow() {
    return new AgentFailure(
        "The agent gave no whole answer within %d s. --timeout allows more."
            .formatted(timeout.toSeconds()));
  }

  private static URI parse(String url) {
    String form =
        "--agent must be an http or https address with no user name, such as http://127.0.0.1:8700/chat";
    try {
      URI address = new URI(url);
      if (!url.matches("(?i)https?://.+")
          || address.getHost() == null
          || address.getUserInfo() != null
          || address.getPort() > 0xFFFF) {
        throw new OperatorError(form);
      }
      return URI.create(address.toASCIIString());
    } catch (URISyntaxException e) {
      throw new OperatorError(form, e);
    }
  }
}
