package dev.turnbook.command.transcript;

import dev.turnbook.command.conversation.Precondition;
import dev.turnbook.command.http.body.Body;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.identity.Needs;
import dev.turnbook.shared.identity.Scope;
import java.net.URI;
import org.springframework.http.HttpHeaders;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RestController;

/** The API's door for transcripts. {@link TranscriptImporter} does the work. */
@RestController
record ImportController(TranscriptImporter importer) {

  @PostMapping("/conversations")
  @Needs(Scope.INGEST)
  ResponseEntity<TranscriptImporter.Receipt> importTranscript(
      Caller caller, @RequestHeader HttpHeaders headers, Body body) {
    Precondition precondition = Precondition.ifMatch(headers.getFirst(HttpHeaders.IF_MATCH));
    TranscriptImporter.Receipt receipt =
        importer.importTranscript(caller, body.json(), precondition);
    return (receipt.created()
            ? ResponseEntity.created(URI.create("/conversations/" + receipt.id()))
            : ResponseEntity.ok())
        .eTag(Long.toString(receipt.version()))
        .body(receipt);
  }
}
