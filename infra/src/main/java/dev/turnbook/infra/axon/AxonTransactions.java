package dev.turnbook.infra.axon;

import org.axonframework.common.transaction.Transaction;
import org.axonframework.common.transaction.TransactionManager;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.TransactionStatus;

/** Lets Axon begin and end Spring's transactions. */
record AxonTransactions(PlatformTransactionManager spring) implements TransactionManager {
  @Override
  public Transaction startTransaction() {
    TransactionStatus status = spring.getTransaction(TransactionDefinition.withDefaults());
    return new Transaction() {
      @Override
      public void commit() {
        spring.commit(status);
      }

      /** Axon also rolls back after a commit that failed, which Spring has ended already. */
      @Override
      public void rollback() {
        if (!status.isCompleted()) {
          spring.rollback(status);
        }
      }
    };
  }
}
