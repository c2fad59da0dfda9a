package dev.turnbook.api.http;

import com.google.rpc.Status;
import dev.turnbook.application.request.RequestFailure;
import dev.turnbook.command.ingest.inbox.Inbox;
import dev.turnbook.command.ingest.receiver.OtlpController;
import dev.turnbook.reader.otlp.OtlpEncoding;
import dev.turnbook.shared.failure.Failures;
import dev.turnbook.shared.json.Json;
import dev.turnbook.shared.work.Heap;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import org.apache.catalina.connector.ClientAbortException;
import org.apache.coyote.CloseNowException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.ErrorResponse;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RestControllerAdvice;
import org.springframework.web.context.request.async.AsyncRequestNotUsableException;
import org.springframework.web.util.DisconnectedClientHelper;

/** Answers every failure as problem JSON, or as {@code google.rpc.Status} on an OTLP route. */
@RestControllerAdvice
record ErrorAnswers(Inbox inbox, RefusedExports refusedExports) {
  private static final Logger log = LoggerFactory.getLogger(ErrorAnswers.class);

  @ExceptionHandler
  ResponseEntity<byte[]> answer(
      Exception thrown, HttpServletRequest request, HttpServletResponse response)
      throws CloseNowException {
    if (response.isCommitted()) {
      Heap.noteIfExhausted(thrown);
      if (!DisconnectedClientHelper.isClientDisconnectedException(thrown)) {
        log.error("An answer was cut off: {}", Failures.describe(thrown));
      }
      throw new CloseNowException();
    }
    HttpHeaders headers = new HttpHeaders();
    if (thrown instanceof ErrorResponse error) {
      headers.addAll(error.getHeaders());
    }
    return answer(request, headers, RequestFailure.ofRequest(thrown));
  }

  /** Tomcat then drops the connection without the last chunk, which marks an answer as cut off. */
  @ExceptionHandler
  @SuppressWarnings("DoNotCallSuggester") // Spring calls it.
  void cutOff(CloseNowException signal) throws CloseNowException {
    throw signal;
  }

  /** Nobody is left to answer. */
  @ExceptionHandler({ClientAbortException.class, AsyncRequestNotUsableException.class})
  void clientLeft(HttpServletResponse response) {}

  private ResponseEntity<byte[]> answer(
      HttpServletRequest request, HttpHeaders headers, RequestFailure failure) {
    int status = failure.status();
    if (status == 401) {
      headers.set(HttpHeaders.WWW_AUTHENTICATE, "Bearer");
    } else if (status == 503) {
      headers.set(HttpHeaders.RETRY_AFTER, Long.toString(inbox.pauseForSenders().toSeconds()));
    }
    byte[] body;
    if (OtlpController.PATHS.contains(request.getRequestURI())) {
      OtlpEncoding encoding = OtlpEncoding.of(request.getContentType()).orElse(OtlpEncoding.JSON);
      headers.set(HttpHeaders.CONTENT_TYPE, encoding.mediaType());
      int code = RpcCodes.of(failure);
      if (request.getMethod().equals("POST")) {
        refusedExports.count(code);
      }
      body = encoding.write(Status.newBuilder().setCode(code).setMessage(failure.detail()).build());
    } else {
      headers.setContentType(MediaType.APPLICATION_PROBLEM_JSON);
      body = Json.OWN.writeValueAsBytes(Problem.of(status, failure.detail()));
    }
    return ResponseEntity.status(status).headers(headers).body(body);
  }
}
