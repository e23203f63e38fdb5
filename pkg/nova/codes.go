package nova

// A Code is the stable name of a problem. Where the game has a name for the
// problem, the code is that name. More codes may follow.
type Code string

// Any file can have these problems.
const (
	// EmptyFile means that the file has no bytes.
	EmptyFile Code = "EmptyFile"
	// Unreadable means that the file cannot be opened or read at all.
	Unreadable Code = "Unreadable"
	// BadMagic means that the file is not a recording, or is of another generation of its format.
	BadMagic Code = "BadMagic"
	// UnsupportedFormatVersion means that the format's version is newer or older than the one that novarec reads.
	UnsupportedFormatVersion Code = "UnsupportedFormatVersion"
	// TruncatedHeader means that a replay or a snapshot ends in its header, or any file in its magic.
	TruncatedHeader Code = "TruncatedHeader"
	// Truncated means that a relay recording or a diagnostic is shorter than the smallest valid one.
	Truncated Code = "Truncated"
	// FileTooLarge means that the file is larger than [MaxFileSize].
	FileTooLarge Code = "FileTooLarge"
	// TrailingBytes means that bytes follow the end of the content.
	TrailingBytes Code = "TrailingBytes"
)

// Problems of the archive or compression around a file.
const (
	// ArchiveDamaged means that the archive is broken.
	ArchiveDamaged Code = "ArchiveDamaged"
	// ArchiveUnsupported means that the archive is encrypted, or of a kind that novarec does not read.
	ArchiveUnsupported Code = "ArchiveUnsupported"
	// ArchiveTooLarge means that the archive is past a limit.
	ArchiveTooLarge Code = "ArchiveTooLarge"
)

// Problems of the fingerprint and the snapshot in a file's header.
const (
	// FingerprintLengthInvalid means that a replay's fingerprint has an impossible length.
	FingerprintLengthInvalid Code = "FingerprintLengthInvalid"
	// FingerprintMalformed means that the fingerprint does not read.
	FingerprintMalformed Code = "FingerprintMalformed"
	// SnapshotLengthInvalid means that the embedded snapshot has an impossible length.
	SnapshotLengthInvalid Code = "SnapshotLengthInvalid"
	// SnapshotMalformed means that the embedded snapshot does not read.
	SnapshotMalformed Code = "SnapshotMalformed"
	// FingerprintSnapshotMismatch means that the fingerprint names another initial state than the embedded one.
	FingerprintSnapshotMismatch Code = "FingerprintSnapshotMismatch"
)

// Problems of a frame and of the commands in it.
const (
	// FrameTruncated means that the file ends in a frame.
	FrameTruncated Code = "FrameTruncated"
	// NonConsecutiveTicks means that a frame is missing or repeated.
	NonConsecutiveTicks Code = "NonConsecutiveTicks"
	// RecordCountExceeded means that a frame has more commands than one tick may have.
	RecordCountExceeded Code = "RecordCountExceeded"
	// RecordLengthInvalid means that a replay's command has an impossible length.
	RecordLengthInvalid Code = "RecordLengthInvalid"
	// RecordMalformed means that a command's length fields disagree, or the file ends in it.
	RecordMalformed Code = "RecordMalformed"
	// StructurallyInvalidRecord means that a replay's command has an illegal kind or payload.
	StructurallyInvalidRecord Code = "StructurallyInvalidRecord"
	// PayloadInvalid means that a command of a relay recording or a diagnostic has an illegal kind or payload.
	PayloadInvalid Code = "PayloadInvalid"
	// RecordTargetTickMismatch means that a replay's command is for another tick than its frame.
	RecordTargetTickMismatch Code = "RecordTargetTickMismatch"
	// RecordBindingInvalid means that a command's tick, slot or sequence does not fit its place.
	RecordBindingInvalid Code = "RecordBindingInvalid"
	// NonCanonicalRecordOrder means that commands are not sorted by tick, slot and sequence.
	NonCanonicalRecordOrder Code = "NonCanonicalRecordOrder"
	// SequenceNotIncreasing means that a slot's sequence number repeats or goes back.
	SequenceNotIncreasing Code = "SequenceNotIncreasing"
)

// Problems of a replay (NOVAPLAY).
const (
	// ChainMismatch means that a frame's chain hash is not that of the content so far.
	ChainMismatch Code = "ChainMismatch"
	// FinalChainMismatch means that the last chain hash is not that of the whole content.
	FinalChainMismatch Code = "FinalChainMismatch"
	// TickCountInvalid means that the header's count of ticks does not fit the file.
	TickCountInvalid Code = "TickCountInvalid"
	// UnknownResultCode means that a command's result code names no result.
	UnknownResultCode Code = "UnknownResultCode"
	// TruncatedTrailer means that the file ends before its final hashes.
	TruncatedTrailer Code = "TruncatedTrailer"
)

// Problems of a relay recording (NOVAREC2).
const (
	// InputDelayUnsupported means that the input delay is not 1 to 60 ticks.
	InputDelayUnsupported Code = "InputDelayUnsupported"
	// InputDelayViolation means that a command does not keep the input delay.
	InputDelayViolation Code = "InputDelayViolation"
	// UnknownEntryType means that an entry is of no known type.
	UnknownEntryType Code = "UnknownEntryType"
	// EntryAfterDesync means that something other than the end marker follows the desync.
	EntryAfterDesync Code = "EntryAfterDesync"
	// CheckpointTruncated means that the file ends in a checkpoint.
	CheckpointTruncated Code = "CheckpointTruncated"
	// CheckpointTickInvalid means that a checkpoint is not the one that is due.
	CheckpointTickInvalid Code = "CheckpointTickInvalid"
	// DesyncTruncated means that the file ends in the desync entry.
	DesyncTruncated Code = "DesyncTruncated"
	// DesyncInvalid means that the desync entry is misplaced, or has two equal hashes.
	DesyncInvalid Code = "DesyncInvalid"
	// EndMissing means that there is no end marker: the relay is still writing, or crashed.
	EndMissing Code = "EndMissing"
	// EndTruncated means that the file ends after the first byte of the end marker.
	EndTruncated Code = "EndTruncated"
	// EndInvalid means that the end marker is cut, or does not fit the file.
	EndInvalid Code = "EndInvalid"
)

// Problems of a diagnostic (NOVADIAG2).
const (
	// SlotInvalid means that the writer's slot is above 7.
	SlotInvalid Code = "SlotInvalid"
	// SnapshotIdentityMismatch means that the header's tick or hash is not the snapshot's.
	SnapshotIdentityMismatch Code = "SnapshotIdentityMismatch"
	// RecordCountInvalid means that the header's count of commands does not fit the file.
	RecordCountInvalid Code = "RecordCountInvalid"
)

// Problems of a snapshot (NOVASNAP).
const (
	// EmptyBlockTable means that the snapshot has no blocks.
	EmptyBlockTable Code = "EmptyBlockTable"
	// TruncatedBlockTable means that the file ends in the table of blocks.
	TruncatedBlockTable Code = "TruncatedBlockTable"
	// DuplicateBlockID means that a block is listed twice.
	DuplicateBlockID Code = "DuplicateBlockId"
	// NonCanonicalBlockOrder means that the blocks are not sorted by id.
	NonCanonicalBlockOrder Code = "NonCanonicalBlockOrder"
	// PayloadLengthMismatch means that the sizes of the blocks do not fit the file.
	PayloadLengthMismatch Code = "PayloadLengthMismatch"
	// BlockHashMismatch means that a block's stored hash is not that of its content.
	BlockHashMismatch Code = "BlockHashMismatch"
	// StateHashMismatch means that the stored state hash is not that of the blocks.
	StateHashMismatch Code = "StateHashMismatch"
)

// A hash trace or determinism profile is refused.
const (
	// TraceMalformed means that a row of a hash trace is wrong or ambiguous, or that snapshots mix two runs.
	TraceMalformed Code = "TraceMalformed"
	// ProfileMalformed means that a determinism profile lacks a key, or has a wrong value.
	ProfileMalformed Code = "ProfileMalformed"
)

// Playback disagrees with the file.
const (
	// RestoreFailed means that the game would not restore the state.
	RestoreFailed Code = "RestoreFailed"
	// TickMismatch means that the first frame does not follow the initial snapshot.
	TickMismatch Code = "TickMismatch"
	// RecordRejected means that the game's ingress would refuse a recorded command.
	RecordRejected Code = "RecordRejected"
	// BatchSubmitFailed means that the game's kernel would refuse a tick's commands.
	BatchSubmitFailed Code = "BatchSubmitFailed"
	// ResultMismatch means that a command has another result than the recorded one.
	ResultMismatch Code = "ResultMismatch"
	// CheckpointMismatch means that playback misses a hash that both clients reported.
	CheckpointMismatch Code = "CheckpointMismatch"
	// FinalStateMismatch means that playback misses a replay's final hash.
	FinalStateMismatch Code = "FinalStateMismatch"
	// SimulationFault means that the game throws in this tick.
	SimulationFault Code = "SimulationFault"
)

// The work cannot be finished, though the file may be sound.
const (
	// FingerprintMismatch means that no build that novarec knows has the file's fingerprint.
	FingerprintMismatch Code = "FingerprintMismatch"
	// UnknownBlock means that the state has a block, or a version of one, that no build that novarec knows has.
	UnknownBlock Code = "UnknownBlock"
	// LimitExceeded means that the map or the entity store is larger than novarec plays.
	LimitExceeded Code = "LimitExceeded"
	// IncompleteRecording means that the file was sealed early, at the relay's size cap or by recovery.
	IncompleteRecording Code = "IncompleteRecording"
	// DesyncHashMismatch means that playback has neither client's hash at the desync.
	DesyncHashMismatch Code = "DesyncHashMismatch"
	// NotRecoverable means that the file holds a single state, so it has no sound part to keep.
	NotRecoverable Code = "NotRecoverable"
	// UnknownOption means that a library call was given an unknown build or rule, or a bad build file.
	UnknownOption Code = "UnknownOption"
	// NotRewindable means that the file holds a single state, and the match before it cannot be played.
	NotRewindable Code = "NotRewindable"
	// NothingToReduce means that the game does not throw in the match, and that no two rule sets diverge in it.
	NothingToReduce Code = "NothingToReduce"
)
