package dev.turnbook.infra.web;

import com.google.rpc.Code;
import com.google.rpc.Status;
import dev.turnbook.command.receiver.OtlpController;
import dev.turnbook.reader.otlp.OtlpEncoding;
import dev.turnbook.shared.failure.Failures;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.json.Json;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import org.apache.catalina.connector.ClientAbortException;
import org.apache.tomcat.util.http.InvalidParameterException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.ErrorResponse;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RestControllerAdvice;
import org.springframework.web.context.request.async.AsyncRequestNotUsableException;

/** Answers every failure as problem JSON, or as {@code google.rpc.Status} on an OTLP route. */
@RestControllerAdvice
class ErrorAnswers {
  private static final Logger log = LoggerFactory.getLogger(ErrorAnswers.class);

  @ExceptionHandler
  ResponseEntity<byte[]> answer(Exception failure, HttpServletRequest request) {
    HttpHeaders headers = new HttpHeaders();
    if (failure instanceof Refusal refusal) {
      return answer(request, headers, refusal.reason().status(), refusal.detail());
    }
    if (failure instanceof ErrorResponse error) {
      headers.addAll(error.getHeaders());
      return answer(
          request,
          headers,
          error.getStatusCode().value(),
          String.valueOf(error.getBody().getDetail()));
    }
    if (failure instanceof InvalidParameterException) {
      return answer(request, headers, 400, "The query is not valid percent-encoded UTF-8");
    }
    if (Failures.isOutage(failure)) {
      log.warn("A request found the database out: {}", Failures.describe(failure));
      return answer(
          request, headers, 503, "The database is busy or unavailable; try again shortly");
    }
    log.error("A request failed: {}", Failures.describe(failure));
    return answer(
        request, headers, 500, "Turnbook failed to handle this request; its log has the cause");
  }

  /** Nobody is left to answer. */
  @ExceptionHandler({ClientAbortException.class, AsyncRequestNotUsableException.class})
  void clientLeft(HttpServletResponse response) {}

  private static ResponseEntity<byte[]> answer(
      HttpServletRequest request, HttpHeaders headers, int status, String detail) {
    if (status == 401) {
      headers.set(HttpHeaders.WWW_AUTHENTICATE, "Bearer");
    } else if (status == 503) {
      headers.set(HttpHeaders.RETRY_AFTER, "1");
    }
    byte[] body;
    if (OtlpController.PATHS.contains(request.getRequestURI())) {
      OtlpEncoding encoding = OtlpEncoding.of(request.getContentType()).orElse(OtlpEncoding.JSON);
      headers.set(HttpHeaders.CONTENT_TYPE, encoding.mediaType());
      body =
          encoding.write(
              Status.newBuilder().setCode(code(status).getNumber()).setMessage(detail).build());
    } else {
      headers.setContentType(MediaType.APPLICATION_PROBLEM_JSON);
      body = Json.OWN.writeValueAsBytes(Problem.of(status, detail));
    }
    return ResponseEntity.status(status).headers(headers).body(body);
  }

  private static Code code(int status) {
    return switch (status) {
      case 401 -> Code.UNAUTHENTICATED;
      case 403 -> Code.PERMISSION_DENIED;
      case 413 -> Code.RESOURCE_EXHAUSTED;
      case 500 -> Code.INTERNAL;
      case 503 -> Code.UNAVAILABLE;
      default -> Code.INVALID_ARGUMENT;
    };
  }
}
