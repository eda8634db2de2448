-- So that counting and paging one hero's pending entries does not read its whole ledger.
CREATE INDEX entries_pending_by_hero ON entries (hero) WHERE status = 'pending';
