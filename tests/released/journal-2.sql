PRAGMA application_id = 1146438988;
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE actions (
    game_id TEXT NOT NULL,
    position INTEGER NOT NULL,
    line TEXT NOT NULL,
    PRIMARY KEY (game_id, position)
) WITHOUT ROWID;
INSERT INTO "actions" VALUES('29fd812e3804479fa3b593b720ef713f',0,'fighter Left 52');
INSERT INTO "actions" VALUES('29fd812e3804479fa3b593b720ef713f',1,'fighter Right 52');
INSERT INTO "actions" VALUES('29fd812e3804479fa3b593b720ef713f',2,'first Left');
INSERT INTO "actions" VALUES('29fd812e3804479fa3b593b720ef713f',3,'hand royal_flush');
INSERT INTO "actions" VALUES('29fd812e3804479fa3b593b720ef713f',4,'hit');
INSERT INTO "actions" VALUES('3510c8c7ccde4b68b44bc7c20f5afd07',0,'fighter Ann 52');
INSERT INTO "actions" VALUES('3510c8c7ccde4b68b44bc7c20f5afd07',1,'fighter Zoë 52');
INSERT INTO "actions" VALUES('3510c8c7ccde4b68b44bc7c20f5afd07',2,'first Ann');
INSERT INTO "actions" VALUES('3510c8c7ccde4b68b44bc7c20f5afd07',3,'hand royal_flush');
INSERT INTO "actions" VALUES('3510c8c7ccde4b68b44bc7c20f5afd07',4,'hit');
INSERT INTO "actions" VALUES('3510c8c7ccde4b68b44bc7c20f5afd07',5,'void');
INSERT INTO "actions" VALUES('3d0a281c2561407085ecb93bcddbd668',0,'rule wounds carry');
INSERT INTO "actions" VALUES('3d0a281c2561407085ecb93bcddbd668',1,'fighter Dok 52');
INSERT INTO "actions" VALUES('3d0a281c2561407085ecb93bcddbd668',2,'fighter Cy 52');
INSERT INTO "actions" VALUES('3d0a281c2561407085ecb93bcddbd668',3,'first Dok');
INSERT INTO "actions" VALUES('3d0a281c2561407085ecb93bcddbd668',4,'dodge');
INSERT INTO "actions" VALUES('3d0a281c2561407085ecb93bcddbd668',5,'hand flush');
INSERT INTO "actions" VALUES('3d0a281c2561407085ecb93bcddbd668',6,'hit');
INSERT INTO "actions" VALUES('3d0a281c2561407085ecb93bcddbd668',7,'hand royal_flush');
INSERT INTO "actions" VALUES('3d0a281c2561407085ecb93bcddbd668',8,'hit');
INSERT INTO "actions" VALUES('6efb871274bc4c329a844e7621918486',0,'fighter Bob 52');
INSERT INTO "actions" VALUES('6efb871274bc4c329a844e7621918486',1,'fighter Dok 52');
INSERT INTO "actions" VALUES('6efb871274bc4c329a844e7621918486',2,'first Bob');
INSERT INTO "actions" VALUES('6efb871274bc4c329a844e7621918486',3,'hand royal_flush');
INSERT INTO "actions" VALUES('6efb871274bc4c329a844e7621918486',4,'hit');
INSERT INTO "actions" VALUES('7b0ac09bc6af4c9783a80f558d0288a2',0,'fighter Ann 52');
INSERT INTO "actions" VALUES('7b0ac09bc6af4c9783a80f558d0288a2',1,'fighter Bob 52');
INSERT INTO "actions" VALUES('7b0ac09bc6af4c9783a80f558d0288a2',2,'first Ann');
INSERT INTO "actions" VALUES('8fe66c8110ec4fccbf510c09aa38bf0e',0,'fighter Ann 52');
INSERT INTO "actions" VALUES('8fe66c8110ec4fccbf510c09aa38bf0e',1,'fighter Bob 52');
INSERT INTO "actions" VALUES('8fe66c8110ec4fccbf510c09aa38bf0e',2,'yield Ann');
INSERT INTO "actions" VALUES('ee34aa63d64840f09335db425d589b46',0,'fighter Zoë 52');
INSERT INTO "actions" VALUES('ee34aa63d64840f09335db425d589b46',1,'fighter Cy 52');
INSERT INTO "actions" VALUES('ee34aa63d64840f09335db425d589b46',2,'first Zoë');
INSERT INTO "actions" VALUES('ee34aa63d64840f09335db425d589b46',3,'hand royal_flush');
INSERT INTO "actions" VALUES('ee34aa63d64840f09335db425d589b46',4,'hit');
CREATE TABLE checksums (
    kind TEXT NOT NULL,
    key TEXT NOT NULL,
    checksum INTEGER NOT NULL,
    PRIMARY KEY (kind, key)
) WITHOUT ROWID;
INSERT INTO "checksums" VALUES('evening','1',3214959229);
INSERT INTO "checksums" VALUES('evening','2',3149602557);
INSERT INTO "checksums" VALUES('game','29fd812e3804479fa3b593b720ef713f',3353989048);
INSERT INTO "checksums" VALUES('game','3510c8c7ccde4b68b44bc7c20f5afd07',2377054740);
INSERT INTO "checksums" VALUES('game','3d0a281c2561407085ecb93bcddbd668',3184871949);
INSERT INTO "checksums" VALUES('game','6efb871274bc4c329a844e7621918486',1275148936);
INSERT INTO "checksums" VALUES('game','7b0ac09bc6af4c9783a80f558d0288a2',379347841);
INSERT INTO "checksums" VALUES('game','8fe66c8110ec4fccbf510c09aa38bf0e',422560814);
INSERT INTO "checksums" VALUES('game','ee34aa63d64840f09335db425d589b46',289837425);
INSERT INTO "checksums" VALUES('player','ann',489056784);
INSERT INTO "checksums" VALUES('player','bob',1118002370);
INSERT INTO "checksums" VALUES('player','doc',4035436353);
INSERT INTO "checksums" VALUES('player','zoë',1413931945);
INSERT INTO "checksums" VALUES('record','29fd812e3804479fa3b593b720ef713f',4026034560);
INSERT INTO "checksums" VALUES('record','3510c8c7ccde4b68b44bc7c20f5afd07',336192604);
INSERT INTO "checksums" VALUES('record','3d0a281c2561407085ecb93bcddbd668',964284026);
INSERT INTO "checksums" VALUES('record','6efb871274bc4c329a844e7621918486',3304721258);
INSERT INTO "checksums" VALUES('record','7b0ac09bc6af4c9783a80f558d0288a2',3901313439);
INSERT INTO "checksums" VALUES('record','8fe66c8110ec4fccbf510c09aa38bf0e',3366327942);
INSERT INTO "checksums" VALUES('record','ee34aa63d64840f09335db425d589b46',2710576938);
INSERT INTO "checksums" VALUES('schema','',1213520568);
CREATE TABLE commits (count INTEGER NOT NULL, checksum INTEGER NOT NULL);
INSERT INTO "commits" VALUES(2,450215437);
CREATE TABLE facts (
    kind TEXT NOT NULL,
    key TEXT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (kind, key)
) WITHOUT ROWID;
INSERT INTO "facts" VALUES('evening','1','{"showdown": null, "past_showdowns": [{"id": "e2ba1a10a5bd", "seeds": ["Doc", "Ann", "Bob", "Cy"], "after": null}], "order": ["e2ba1a10a5bd-0-0", "e2ba1a10a5bd-0-1"]}');
INSERT INTO "facts" VALUES('evening','2','{"challenges": {"606086c70d34": ["Zo\u00eb", "Bob"]}, "order": ["a67474a0ebc9-0-1", "606086c70d34"], "played": {"c2ea1f7fd28b": ["Ann", "Zo\u00eb"], "9631281d85fa": ["Cy", "Zo\u00eb"]}, "showdown": {"id": "a67474a0ebc9", "seeds": ["Doc", "Ann", "Bob", "Cy"], "after": "29fd812e3804479fa3b593b720ef713f", "withdrawn": [[3, 0]]}, "past_showdowns": []}');
INSERT INTO "facts" VALUES('game','29fd812e3804479fa3b593b720ef713f','{"evening": 2, "credits": [["Ann", "Doc"]]}');
INSERT INTO "facts" VALUES('game','3510c8c7ccde4b68b44bc7c20f5afd07','{"evening": 2, "challenge": "c2ea1f7fd28b"}');
INSERT INTO "facts" VALUES('game','3d0a281c2561407085ecb93bcddbd668','{"evening": 1, "challenge": "e2ba1a10a5bd-0-0", "wounds": {"version": [98, 0], "dealt": {"Doc": 7, "Cy": 47}, "healed": []}, "seconds": 90, "renamed": {"Dok": "Doc"}}');
INSERT INTO "facts" VALUES('game','6efb871274bc4c329a844e7621918486','{"evening": 1, "challenge": "e2ba1a10a5bd-1-0", "renamed": {"Dok": "Doc"}}');
INSERT INTO "facts" VALUES('game','7b0ac09bc6af4c9783a80f558d0288a2','{"evening": 2, "challenge": "a67474a0ebc9-0-1"}');
INSERT INTO "facts" VALUES('game','8fe66c8110ec4fccbf510c09aa38bf0e','{"evening": 1, "challenge": "e2ba1a10a5bd-0-1"}');
INSERT INTO "facts" VALUES('game','ee34aa63d64840f09335db425d589b46','{"evening": 2, "challenge": "9631281d85fa"}');
INSERT INTO "facts" VALUES('player','ann','{"name": "Ann", "specialties": [], "deck": null, "talent": null, "skill": null}');
INSERT INTO "facts" VALUES('player','bob','{"name": "Bob", "specialties": [], "deck": null, "talent": null, "skill": null}');
INSERT INTO "facts" VALUES('player','doc','{"name": "Doc", "specialties": ["Bluff"], "deck": 40, "talent": "wild", "skill": null}');
INSERT INTO "facts" VALUES('player','zoë','{"name": "Zo\u00eb", "specialties": [], "deck": null, "talent": null, "skill": null}');
CREATE TABLE games (
    seq INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    game TEXT NOT NULL,
    closed INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "games" VALUES(1,'3d0a281c2561407085ecb93bcddbd668','huckster',1);
INSERT INTO "games" VALUES(2,'8fe66c8110ec4fccbf510c09aa38bf0e','huckster',1);
INSERT INTO "games" VALUES(3,'6efb871274bc4c329a844e7621918486','huckster',1);
INSERT INTO "games" VALUES(4,'3510c8c7ccde4b68b44bc7c20f5afd07','huckster',1);
INSERT INTO "games" VALUES(5,'ee34aa63d64840f09335db425d589b46','huckster',1);
INSERT INTO "games" VALUES(6,'29fd812e3804479fa3b593b720ef713f','huckster',1);
INSERT INTO "games" VALUES(7,'7b0ac09bc6af4c9783a80f558d0288a2','huckster',0);
COMMIT;
