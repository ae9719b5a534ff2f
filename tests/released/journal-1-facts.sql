PRAGMA application_id = 1146438988;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE actions (
    game_id TEXT NOT NULL,
    position INTEGER NOT NULL,
    line TEXT NOT NULL,
    PRIMARY KEY (game_id, position)
) WITHOUT ROWID;
INSERT INTO "actions" VALUES('20e992a115304781890d159f68d9d0f7',0,'rule wounds carry');
INSERT INTO "actions" VALUES('20e992a115304781890d159f68d9d0f7',1,'fighter Ann 52');
INSERT INTO "actions" VALUES('20e992a115304781890d159f68d9d0f7',2,'fighter Zoë 52');
INSERT INTO "actions" VALUES('20e992a115304781890d159f68d9d0f7',3,'first Ann');
INSERT INTO "actions" VALUES('20e992a115304781890d159f68d9d0f7',4,'hand flush');
INSERT INTO "actions" VALUES('20e992a115304781890d159f68d9d0f7',5,'hit');
INSERT INTO "actions" VALUES('20e992a115304781890d159f68d9d0f7',6,'yield Zoë');
INSERT INTO "actions" VALUES('2309674503bd4e4aac2cd556403dca73',0,'fighter Ann 52');
INSERT INTO "actions" VALUES('2309674503bd4e4aac2cd556403dca73',1,'fighter Bob 52');
INSERT INTO "actions" VALUES('2309674503bd4e4aac2cd556403dca73',2,'first Ann');
INSERT INTO "actions" VALUES('2309674503bd4e4aac2cd556403dca73',3,'hand royal_flush');
INSERT INTO "actions" VALUES('2309674503bd4e4aac2cd556403dca73',4,'hit');
INSERT INTO "actions" VALUES('bc8fdbb97761461eb3db8c6363cabc03',0,'fighter Zoë 52');
INSERT INTO "actions" VALUES('bc8fdbb97761461eb3db8c6363cabc03',1,'fighter Bob 52');
INSERT INTO "actions" VALUES('bc8fdbb97761461eb3db8c6363cabc03',2,'first Zoë');
INSERT INTO "actions" VALUES('bc8fdbb97761461eb3db8c6363cabc03',3,'hand royal_flush');
INSERT INTO "actions" VALUES('bc8fdbb97761461eb3db8c6363cabc03',4,'hit');
INSERT INTO "actions" VALUES('bc8fdbb97761461eb3db8c6363cabc03',5,'void');
INSERT INTO "actions" VALUES('c58dd7bfec1742808ddfbf0b8a360fa5',0,'fighter Left 52');
INSERT INTO "actions" VALUES('c58dd7bfec1742808ddfbf0b8a360fa5',1,'fighter Right 52');
INSERT INTO "actions" VALUES('c58dd7bfec1742808ddfbf0b8a360fa5',2,'first Left');
INSERT INTO "actions" VALUES('c58dd7bfec1742808ddfbf0b8a360fa5',3,'hand royal_flush');
INSERT INTO "actions" VALUES('c58dd7bfec1742808ddfbf0b8a360fa5',4,'hit');
CREATE TABLE facts (
    kind TEXT NOT NULL,
    key TEXT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (kind, key)
) WITHOUT ROWID;
INSERT INTO "facts" VALUES('evening','2','{"challenges": {"8c056be6e6c2": ["Cy", "Di"]}, "order": ["315106cebbdb-1-0", "8c056be6e6c2"], "played": {"2181c7cdb57d": ["Ann", "Zo\u00eb"]}, "showdown": {"id": "315106cebbdb", "seeds": ["Zo\u00eb", "Ann", "Bob"], "after": "20e992a115304781890d159f68d9d0f7"}}');
INSERT INTO "facts" VALUES('game','20e992a115304781890d159f68d9d0f7','{"evening": 2, "challenge": "2181c7cdb57d", "wounds": {"version": [82, 0], "dealt": {"Zo\u00eb": 7}, "healed": []}, "seconds": 90}');
INSERT INTO "facts" VALUES('game','2309674503bd4e4aac2cd556403dca73','{"evening": 1}');
INSERT INTO "facts" VALUES('game','bc8fdbb97761461eb3db8c6363cabc03','{"evening": 2, "challenge": "315106cebbdb-1-0"}');
INSERT INTO "facts" VALUES('game','c58dd7bfec1742808ddfbf0b8a360fa5','{"evening": 2, "credits": [["Bob", "Ann"]], "challenge": "315106cebbdb-0-1"}');
INSERT INTO "facts" VALUES('player','ann','{"name": "Ann", "specialties": [], "deck": "red backs", "talent": null, "skill": null}');
INSERT INTO "facts" VALUES('player','zoë','{"name": "Zo\u00eb", "specialties": ["Bluff", "Riding"], "deck": 40, "talent": "tough", "skill": "expert"}');
CREATE TABLE games (
    seq INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    game TEXT NOT NULL,
    closed INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "games" VALUES(1,'2309674503bd4e4aac2cd556403dca73','huckster',1);
INSERT INTO "games" VALUES(2,'20e992a115304781890d159f68d9d0f7','huckster',1);
INSERT INTO "games" VALUES(3,'c58dd7bfec1742808ddfbf0b8a360fa5','huckster',1);
INSERT INTO "games" VALUES(4,'bc8fdbb97761461eb3db8c6363cabc03','huckster',1);
COMMIT;
