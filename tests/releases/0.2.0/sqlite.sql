BEGIN TRANSACTION;
CREATE TABLE analyses (
	job_key INTEGER NOT NULL, 
	attempt INTEGER NOT NULL, 
	sequence BIGINT NOT NULL, 
	step BIGINT NOT NULL, 
	content JSON NOT NULL, 
	CONSTRAINT pk_analyses PRIMARY KEY (job_key), 
	CONSTRAINT fk_analyses_job_key FOREIGN KEY(job_key) REFERENCES jobs ("key") ON DELETE CASCADE
);
CREATE TABLE answers (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	job_key INTEGER NOT NULL, 
	time DATETIME NOT NULL, 
	attempt INTEGER NOT NULL, 
	step BIGINT NOT NULL, 
	prompts INTEGER NOT NULL, 
	answers JSON NOT NULL, 
	CONSTRAINT fk_answers_job_key FOREIGN KEY(job_key) REFERENCES jobs ("key") ON DELETE CASCADE, 
	CONSTRAINT uq_answers_job_key_step UNIQUE (job_key, step)
);
CREATE TABLE attempts (
	id TEXT NOT NULL, 
	job_key INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	"plan" JSON NOT NULL, 
	gpus INTEGER NOT NULL, 
	pods INTEGER NOT NULL, 
	nodes JSON NOT NULL, 
	pool TEXT, 
	deadline DATETIME, 
	points BIGINT NOT NULL, 
	waiting_reason TEXT, 
	waiting_since DATETIME, 
	reason TEXT, 
	message TEXT, 
	created_at DATETIME NOT NULL, 
	traceback TEXT, 
	cause_time DATETIME, 
	first_step BIGINT, 
	last_step BIGINT, 
	saved_step BIGINT, 
	facts JSON, 
	first_seen_at DATETIME, 
	began_at DATETIME, 
	ended_at DATETIME, 
	removed_at DATETIME, 
	closed_at DATETIME, 
	is_listed BOOLEAN NOT NULL, 
	needs_sweep BOOLEAN NOT NULL, stacks_request INTEGER DEFAULT '0' NOT NULL, stacks_wanted_until DATETIME, stored_steps JSON DEFAULT '[]' NOT NULL, memory_step BIGINT, point_step BIGINT, 
	CONSTRAINT pk_attempts PRIMARY KEY (id), 
	CONSTRAINT fk_attempts_job_key FOREIGN KEY(job_key) REFERENCES jobs ("key") ON DELETE CASCADE, 
	CONSTRAINT uq_attempts_job_key_number UNIQUE (job_key, number)
);
INSERT INTO "attempts" VALUES('w4xzv8mg3f-1',1,1,'{"version": 1, "attemptId": "w4xzv8mg3f-1", "jobId": "w4xzv8mg3f", "number": 1, "spec": {"name": "kept", "command": null, "task": "classification", "model": {"name": "mlp", "args": {"hidden": [4], "dropout": 0.0}, "pretrained": false}, "dataset": {"uri": "s3://release-0.2.0/images.tar.gz", "format": "auto", "train": null, "validation": null, "test": null, "exclude": [], "accept": [], "multiLabel": null, "labelFile": null, "columns": {"image": null, "label": null}, "holdOut": 0.1, "imageSize": null, "decodeSize": 256, "pixelRange": null, "maxUnreadable": 0.05}, "initFrom": null, "code": null, "image": null, "env": {}, "secrets": {}, "augment": {"crop": "auto", "flip": "auto", "shift": null, "minArea": null}, "gpus": 0, "ranks": 2, "nodes": null, "minNodes": null, "resources": {"cpu": null, "memory": null, "cache": null, "disk": null}, "syncInterval": 5, "sync": {"method": "average", "warmupSteps": 0, "withinPod": false, "bits": 32, "overlapSteps": 0, "scaleLr": false, "outerLr": null, "outerMomentum": null}, "shard": false, "checkpoint": {"every": "10m", "keepLast": null, "keepBest": null, "mode": "max"}, "evaluate": {"every": 1000}, "epochs": null, "steps": 1000000, "batchSize": 8, "microBatchSize": null, "optimizer": {"name": "adamw", "lr": 0.001, "momentum": 0.9, "weightDecay": 0.01, "nesterov": false, "clipNorm": null}, "schedule": {"name": "constant", "warmup": 0, "milestones": null, "factor": null}, "labelSmoothing": 0.0, "seed": 0, "precision": "auto", "compile": false, "maxRestarts": 3, "stallTimeout": "10m", "gracePeriod": "auto", "timeout": null, "project": "vision", "priority": 0, "suspend": false, "labels": {"release": "0.2.0"}, "nodeSelector": {}, "tolerations": []}, "placement": {"nodes": 1, "ranksPerNode": 2, "gpusPerNode": 0}, "project": {"gpus": 16, "maxPriority": null, "namespace": null, "serviceAccount": null, "storage": null, "storageSecret": null, "datasets": null, "claims": [], "secrets": [], "pullSecrets": [], "name": "vision"}, "getsKeys": false, "nodes": [], "pool": null, "cacheBytes": null, "storage": "s3://release-0.2.0/sqlite/projects/vision/jobs/w4xzv8mg3f/attempt-1", "indexStorage": "s3://release-0.2.0/sqlite/projects/vision/indexes", "pin": null, "resumeFrom": [], "takesMemoryPoints": true, "lastSnapshot": 0, "earlierStorage": [], "isCopy": false, "code": null, "initFrom": null, "rungs": [], "stopAt": null}',0,1,'[]',NULL,NULL,144,'Preparing','2027-01-02 14:33:01.800964','Suspended','Suspended by admin. To go on: oarlock resume w4xzv8mg3f','2027-01-02 14:33:01.667171',NULL,'2027-01-02 14:33:05.241967',0,941,941,'{"stepsPerEpoch": 5, "weightBytes": 824, "flopsPerToken": null, "peakFlops": null, "answersEnd": true, "cache": {"room": 21474836480, "stored": 5517, "decoded": 190623, "isResident": true}, "decodeSize": null, "chance": {"train": {"metric": "accuracy", "accuracy": 0.5135135135135135, "loss": 0.6927819059876479}, "val": {"metric": "accuracy", "accuracy": 0.6666666666666666, "loss": 0.6365141682948128}}, "hasOwnOptimizer": false, "taskDefaults": {"checkpoint.metric": "val/accuracy"}, "script": {"dataBytes": 0, "dataFolder": "", "notFinite": [], "silentSeconds": 0.0, "silentAt": "", "withheld": [], "areRanksApart": false, "savedAt": null}, "scored": null}','2027-01-02 14:33:01.735526','2027-01-02 14:33:03.991060','2027-01-02 14:33:05.242004','2027-01-02 14:33:06.011425','2027-01-02 14:33:06.060551',1,0,0,NULL,'[]',NULL,625);
CREATE TABLE audit (
	id INTEGER NOT NULL, 
	time DATETIME NOT NULL, 
	user TEXT NOT NULL, 
	action TEXT NOT NULL, 
	project TEXT, 
	subject TEXT NOT NULL, 
	detail TEXT NOT NULL, 
	CONSTRAINT pk_audit PRIMARY KEY (id)
);
INSERT INTO "audit" VALUES(1,'2027-01-02 14:33:01.611293','admin','project.add','vision','vision','{"gpus": 16}');
INSERT INTO "audit" VALUES(2,'2027-01-02 14:33:01.621137','admin','user.add',NULL,'viewer','');
INSERT INTO "audit" VALUES(3,'2027-01-02 14:33:01.623004','admin','member.set','vision','viewer','viewer');
INSERT INTO "audit" VALUES(4,'2027-01-02 14:33:01.648859','admin','job.submit','vision','w4xzv8mg3f','kept');
INSERT INTO "audit" VALUES(5,'2027-01-02 14:33:05.241678','admin','job.suspend','vision','w4xzv8mg3f','');
INSERT INTO "audit" VALUES(6,'2027-01-02 14:33:06.127461','admin','token.add',NULL,'5ac9703807b7','');
CREATE TABLE checkpoints (
	attempt INTEGER NOT NULL, 
	step BIGINT NOT NULL, 
	uri TEXT NOT NULL, 
	size BIGINT NOT NULL, 
	is_final BOOLEAN NOT NULL, 
	is_finite BOOLEAN NOT NULL, 
	is_dropped BOOLEAN NOT NULL, 
	needs_erasing BOOLEAN NOT NULL, 
	id INTEGER NOT NULL, 
	job_key INTEGER NOT NULL, 
	time DATETIME NOT NULL, is_set_aside BOOLEAN DEFAULT 0 NOT NULL, is_only_best BOOLEAN DEFAULT 0 NOT NULL, ending TEXT, 
	CONSTRAINT pk_checkpoints PRIMARY KEY (id), 
	CONSTRAINT fk_checkpoints_job_key FOREIGN KEY(job_key) REFERENCES jobs ("key") ON DELETE CASCADE, 
	CONSTRAINT uq_checkpoints_job_key_attempt_step UNIQUE (job_key, attempt, step)
);
INSERT INTO "checkpoints" VALUES(1,941,'s3://release-0.2.0/sqlite/projects/vision/jobs/w4xzv8mg3f/attempt-1/checkpoints/step-000000941',38952,0,1,0,0,1,1,'2027-01-02 14:33:05.374323',0,0,NULL);
CREATE TABLE cluster (
	id INTEGER NOT NULL, 
	capacity JSON, 
	seen_at DATETIME, 
	CONSTRAINT pk_cluster PRIMARY KEY (id)
);
INSERT INTO "cluster" VALUES(1,'{"nodes": [{"name": "local", "gpus": 0, "taken": 0, "unhealthy": 0, "allocatable": {"cpuMillis": null, "memoryBytes": null, "diskBytes": null}, "requested": {"cpuMillis": null, "memoryBytes": null, "diskBytes": null}, "isReady": true, "isDown": false, "labels": {}, "taints": [], "gpuTaints": []}], "cpuNodes": [], "pools": [], "podRules": null, "maxAttempts": 4, "isLocal": true}','2027-01-02 14:33:06.079850');
CREATE TABLE endings (
	id TEXT NOT NULL, 
	job JSON NOT NULL, 
	told JSON NOT NULL, 
	tries INTEGER NOT NULL, 
	due_at DATETIME NOT NULL, 
	CONSTRAINT pk_endings PRIMARY KEY (id)
);
CREATE TABLE events (
	attempt INTEGER, 
	reason TEXT NOT NULL, 
	message TEXT NOT NULL, 
	id INTEGER NOT NULL, 
	job_key INTEGER NOT NULL, 
	time DATETIME NOT NULL, 
	CONSTRAINT pk_events PRIMARY KEY (id), 
	CONSTRAINT fk_events_job_key FOREIGN KEY(job_key) REFERENCES jobs ("key") ON DELETE CASCADE
);
INSERT INTO "events" VALUES(NULL,'Submitted','Submitted by admin.',1,1,'2027-01-02 14:33:01.648174');
INSERT INTO "events" VALUES(1,'Launching','Launching 2 ranks in 1 pod, on the CPU.',2,1,'2027-01-02 14:33:01.665700');
INSERT INTO "events" VALUES(1,'Preparing','The pods are getting the code and the data ready.',3,1,'2027-01-02 14:33:01.800901');
INSERT INTO "events" VALUES(1,'Running','Training for 1,000,000 steps.',4,1,'2027-01-02 14:33:04.192106');
INSERT INTO "events" VALUES(1,'Suspended','Suspended by admin. To go on: oarlock resume w4xzv8mg3f',5,1,'2027-01-02 14:33:05.243115');
CREATE TABLE identities (
	user TEXT NOT NULL, 
	issuer TEXT NOT NULL, 
	subject TEXT NOT NULL, 
	groups JSON NOT NULL, 
	roles JSON NOT NULL, 
	is_admin BOOLEAN NOT NULL, 
	refresh_token TEXT, 
	version TEXT NOT NULL, 
	confirmed_at DATETIME, 
	check_at DATETIME NOT NULL, 
	valid_until DATETIME NOT NULL, 
	refusal TEXT, 
	CONSTRAINT pk_identities PRIMARY KEY (user), 
	CONSTRAINT fk_identities_user FOREIGN KEY(user) REFERENCES users (name) ON DELETE CASCADE, 
	CONSTRAINT uq_identities_issuer_subject UNIQUE (issuer, subject)
);
CREATE TABLE invitations (
	hash TEXT NOT NULL, 
	user TEXT NOT NULL, 
	expires_at DATETIME NOT NULL, 
	CONSTRAINT pk_invitations PRIMARY KEY (hash), 
	CONSTRAINT fk_invitations_user FOREIGN KEY(user) REFERENCES users (name) ON DELETE CASCADE
);
INSERT INTO "invitations" VALUES('c2407ce7b5d7d0b08d5ba1d2cc00506e3d0c2b6bb76955bfc36cb1116eb9bc54','viewer','2027-01-09 14:33:01.625233');
CREATE TABLE items (
	project TEXT NOT NULL, 
	"key" TEXT NOT NULL, 
	version TEXT NOT NULL, 
	used_at DATETIME, 
	transferred_at DATETIME, 
	is_pushed BOOLEAN NOT NULL, 
	is_removed BOOLEAN NOT NULL, 
	removing_until DATETIME, 
	CONSTRAINT pk_items PRIMARY KEY (project, "key")
);
INSERT INTO "items" VALUES('','','','2027-01-02 14:33:01.187784',NULL,0,0,NULL);
INSERT INTO "items" VALUES('vision','indexes of s3://release-0.2.0/images.tar.gz','9b5d6c466b79e80b','2027-01-02 14:33:01.644054',NULL,0,0,NULL);
INSERT INTO "items" VALUES('vision','jobs/w4xzv8mg3f/step-941','7edde69d65fa6bcd',NULL,'2027-01-02 14:33:06.196513',0,0,NULL);
CREATE TABLE jobs (
	"key" INTEGER NOT NULL, 
	id TEXT NOT NULL, 
	name TEXT NOT NULL, 
	project TEXT NOT NULL, 
	owner TEXT NOT NULL, 
	idempotency_key TEXT, 
	spec JSON NOT NULL, 
	submitted_digest TEXT NOT NULL, 
	demand JSON NOT NULL, 
	passed_at DATETIME, 
	run_seconds DOUBLE NOT NULL, 
	log_bytes BIGINT NOT NULL, 
	dataset_pin JSON, 
	source_uri TEXT, 
	held_uri TEXT, 
	phase TEXT NOT NULL, 
	reason TEXT, 
	message TEXT, 
	step BIGINT NOT NULL, 
	total_steps BIGINT, 
	samples_per_second DOUBLE, 
	eta_seconds DOUBLE, 
	latest_metrics JSON NOT NULL, 
	unfolded_points INTEGER NOT NULL, 
	folded_id BIGINT NOT NULL, 
	leakage JSON, 
	findings JSON NOT NULL, 
	reviewed_at DATETIME, 
	failures INTEGER NOT NULL, 
	setbacks INTEGER NOT NULL, 
	resume_limit BIGINT, 
	restart_at DATETIME, 
	created_at DATETIME NOT NULL, 
	ended_at DATETIME, 
	deleted_at DATETIME, 
	purge BOOLEAN NOT NULL, furthest_point_step BIGINT DEFAULT '0' NOT NULL, tokens_per_second DOUBLE, peak_flops_share DOUBLE, rungs JSON DEFAULT '[]' NOT NULL, rung_scores JSON DEFAULT '[]' NOT NULL, stop_at DOUBLE, rerun_of TEXT, sweep_id TEXT, trial INTEGER, inherited_storage JSON DEFAULT '[]' NOT NULL, finished_seconds DOUBLE DEFAULT '0' NOT NULL, sound_step BIGINT, 
	CONSTRAINT pk_jobs PRIMARY KEY ("key"), 
	CONSTRAINT fk_jobs_project FOREIGN KEY(project) REFERENCES projects (name), 
	CONSTRAINT uq_jobs_id UNIQUE (id), 
	CONSTRAINT uq_jobs_owner_idempotency_key UNIQUE (owner, idempotency_key)
);
INSERT INTO "jobs" VALUES(1,'w4xzv8mg3f','kept','vision','admin','e3b8f66f8a064da7856330765130d4d9','{"name": "kept", "command": null, "task": "classification", "model": {"name": "mlp", "args": {"hidden": [4], "dropout": 0.0}, "pretrained": false}, "dataset": {"uri": "s3://release-0.2.0/images.tar.gz", "format": "auto", "train": null, "validation": null, "test": null, "exclude": [], "accept": [], "multiLabel": null, "labelFile": null, "columns": {"image": null, "label": null}, "holdOut": 0.1, "imageSize": null, "decodeSize": 256, "pixelRange": null, "maxUnreadable": 0.05}, "initFrom": null, "code": null, "image": null, "env": {}, "secrets": {}, "augment": {"crop": "auto", "flip": "auto", "shift": null, "minArea": null}, "gpus": 0, "ranks": 2, "nodes": null, "minNodes": null, "resources": {"cpu": null, "memory": null, "cache": null, "disk": null}, "syncInterval": 5, "sync": {"method": "average", "warmupSteps": 0, "withinPod": false, "bits": 32, "overlapSteps": 0, "scaleLr": false, "outerLr": null, "outerMomentum": null}, "shard": false, "checkpoint": {"every": "10m", "keepLast": null, "keepBest": null, "metric": "val/accuracy", "mode": "max"}, "evaluate": {"every": 1000}, "epochs": null, "steps": 1000000, "batchSize": 8, "microBatchSize": null, "optimizer": {"name": "adamw", "lr": 0.001, "momentum": 0.9, "weightDecay": 0.01, "nesterov": false, "clipNorm": null}, "schedule": {"name": "constant", "warmup": 0, "milestones": null, "factor": null}, "labelSmoothing": 0.0, "seed": 0, "precision": "auto", "compile": false, "maxRestarts": 3, "stallTimeout": "10m", "gracePeriod": "auto", "timeout": null, "project": "vision", "priority": 0, "suspend": false, "labels": {"release": "0.2.0"}, "nodeSelector": {}, "tolerations": []}','bce1c9a9d212096a4f166494f97d7d04e9dabcedb247766362f456137a247861','{"ranks": 2, "gpus": 0, "nodes": null, "minNodes": null, "priority": 0, "isPreemptible": true, "nodeSelector": {}, "tolerations": [], "cpu": null, "memory": null, "disk": null, "cache": null, "namespace": null, "hasRun": true, "stepsAside": false}',NULL,0.0,2655,'{"fingerprint": "cf1db445796e872733cf062244d17c68", "asOf": null, "profile": {"height": 4, "width": 4, "isUniform": true, "mean": [0.504, 0.4965, 0.4966], "std": [0.2918, 0.287, 0.2946], "storedBytes": 119, "decodedBytes": 48, "aspect": 1.0, "widestAspect": 1.0, "pixelRange": "type"}, "heritage": {"preprocessing": null, "alphabet": [], "rescalesInput": false}, "modelRevision": null}',NULL,NULL,'Suspended','Suspended','Suspended by admin. To go on: oarlock resume w4xzv8mg3f',941,1000000,5.24669173428303292888e+03,NULL,'{"train/loss": [940, 0.07966169589073271], "train/accuracy": [940, 0.972972972972973], "train/lr": [940, 0.001]}',144,0,NULL,'[]','2027-01-02 14:33:06.052602',0,0,NULL,NULL,'2027-01-02 14:33:01.645812','2027-01-02 14:33:06.060545',NULL,0,0,NULL,NULL,'[]','[]',NULL,NULL,NULL,NULL,'[]',0.0,NULL);
CREATE TABLE labels (
	job_key INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	value TEXT NOT NULL, 
	CONSTRAINT pk_labels PRIMARY KEY (job_key, name), 
	CONSTRAINT fk_labels_job_key FOREIGN KEY(job_key) REFERENCES jobs ("key") ON DELETE CASCADE
);
INSERT INTO "labels" VALUES(1,'release','0.2.0');
CREATE TABLE ledgers (
	attempt_id TEXT NOT NULL, 
	rank INTEGER NOT NULL, 
	node TEXT, 
	totals JSON NOT NULL, 
	at_last_step JSON NOT NULL, 
	marks JSON NOT NULL, 
	CONSTRAINT pk_ledgers PRIMARY KEY (attempt_id, rank), 
	CONSTRAINT fk_ledgers_attempt_id FOREIGN KEY(attempt_id) REFERENCES attempts (id) ON DELETE CASCADE
);
INSERT INTO "ledgers" VALUES('w4xzv8mg3f-1',0,'vm','{"data": 0.4041669140133308, "compute": 0.5027273720843368, "sync": 0.41596427190233953, "checkpoint": 0.06052279900177382, "steps": 941, "tokens": 0, "fetch": 0.0002526269818190485, "decode": 0.008261391005362384}','{"data": 0.4041669140133308, "compute": 0.5027273720843368, "sync": 0.41596427190233953, "checkpoint": 0.06052279900177382, "steps": 941, "tokens": 0, "fetch": 0.0002526269818190485, "decode": 0.008261391005362384}','[{}, {}]');
INSERT INTO "ledgers" VALUES('w4xzv8mg3f-1',1,'vm','{"data": 0.4019474730885122, "compute": 0.5034157838890678, "sync": 0.41512309302197536, "checkpoint": 0.061710911002592184, "steps": 941, "tokens": 0, "fetch": 0.00046374900557566434, "decode": 0.00992977300484199}','{"data": 0.4019474730885122, "compute": 0.5034157838890678, "sync": 0.41512309302197536, "checkpoint": 0.061710911002592184, "steps": 941, "tokens": 0, "fetch": 0.00046374900557566434, "decode": 0.00992977300484199}','[{}, {}]');
CREATE TABLE logs (
	attempt INTEGER NOT NULL, 
	pod INTEGER NOT NULL, 
	rank INTEGER, 
	text TEXT NOT NULL, 
	id INTEGER NOT NULL, 
	job_key INTEGER NOT NULL, 
	time DATETIME NOT NULL, 
	CONSTRAINT pk_logs PRIMARY KEY (id), 
	CONSTRAINT fk_logs_job_key FOREIGN KEY(job_key) REFERENCES jobs ("key") ON DELETE CASCADE
);
INSERT INTO "logs" VALUES(1,0,0,'Devices: CPU, 1 thread a rank; 2 ranks in 1 pod; precision fp32; torch 2.14.1+cu130.',1,1,'2027-01-02 14:33:03.798378');
INSERT INTO "logs" VALUES(1,0,0,'Index: cf1db445796e872733cf062244d17c68, built in 0.1s.',2,1,'2027-01-02 14:33:03.886456');
INSERT INTO "logs" VALUES(1,0,0,'Images: folders; 2 classes; the model sees 3x4x4.',3,1,'2027-01-02 14:33:03.919598');
INSERT INTO "logs" VALUES(1,0,0,'Dataset: 37 training and 3 validation samples.',4,1,'2027-01-02 14:33:03.926888');
INSERT INTO "logs" VALUES(1,0,0,'Labels come from the folders'' names. Splits come from `dataset.holdOut`.',5,1,'2027-01-02 14:33:03.926975');
INSERT INTO "logs" VALUES(1,0,0,'There is no validation split, so about 10% is held out: 3 samples.',6,1,'2027-01-02 14:33:03.927019');
INSERT INTO "logs" VALUES(1,0,0,'Augmentation: none. Nothing is added by default, since the classes may be digits or letters.',7,1,'2027-01-02 14:33:03.927042');
INSERT INTO "logs" VALUES(1,0,0,'Cache: 21.5 GB for about 5.52 kB as stored and 191 kB decoded: all of it fits.',8,1,'2027-01-02 14:33:03.927064');
INSERT INTO "logs" VALUES(1,0,0,'Loading: 1 worker a rank, each with up to 16 requests at once; the images then stay on the device.',9,1,'2027-01-02 14:33:03.927083');
INSERT INTO "logs" VALUES(1,0,0,'Model: mlp, 206 parameters; weights are averaged every 5 steps.',10,1,'2027-01-02 14:33:03.989258');
INSERT INTO "logs" VALUES(1,0,0,'Recipe: 1,000,000 steps of 8 samples (5 an epoch), adamw at 0.001, constant after 0 warm-up steps.',11,1,'2027-01-02 14:33:03.989365');
INSERT INTO "logs" VALUES(1,0,0,'step 714/1,000,000  train/loss 0.1095  train/accuracy 97.30%  train/lr 0.001  5,285 samples/s  23m 20s left',12,1,'2027-01-02 14:33:04.993212');
INSERT INTO "logs" VALUES(1,0,NULL,'Pod 0 was told to stop, and has 2m 00s to save, or up to 1h 00m while its save advances.',13,1,'2027-01-02 14:33:05.317056');
INSERT INTO "logs" VALUES(1,0,0,'step 941/1,000,000  train/loss 0.07966  train/accuracy 97.30%  train/lr 0.001  5,247 samples/s  23m 29s left',14,1,'2027-01-02 14:33:05.382833');
INSERT INTO "logs" VALUES(1,0,NULL,'Pod 0 was told to stop, and the job saved step 941.',15,1,'2027-01-02 14:33:05.435756');
CREATE TABLE members (
	user TEXT NOT NULL, 
	project TEXT NOT NULL, 
	role TEXT NOT NULL, 
	CONSTRAINT pk_members PRIMARY KEY (user, project), 
	CONSTRAINT fk_members_user FOREIGN KEY(user) REFERENCES users (name) ON DELETE CASCADE, 
	CONSTRAINT fk_members_project FOREIGN KEY(project) REFERENCES projects (name) ON DELETE CASCADE
);
INSERT INTO "members" VALUES('viewer','vision','viewer');
CREATE TABLE metrics (
	attempt INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	step BIGINT NOT NULL, 
	value DOUBLE NOT NULL, 
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	job_key INTEGER NOT NULL, 
	time DATETIME NOT NULL, 
	CONSTRAINT fk_metrics_job_key FOREIGN KEY(job_key) REFERENCES jobs ("key") ON DELETE CASCADE
);
INSERT INTO "metrics" VALUES(1,'train/loss',1,6.79710626602172851562e-01,1,1,'2027-01-02 14:33:03.999249');
INSERT INTO "metrics" VALUES(1,'train/accuracy',1,0.625,2,1,'2027-01-02 14:33:03.999249');
INSERT INTO "metrics" VALUES(1,'train/lr',1,0.001,3,1,'2027-01-02 14:33:03.999249');
INSERT INTO "metrics" VALUES(1,'train/loss',20,0.745414252792086,4,1,'2027-01-02 14:33:04.031943');
INSERT INTO "metrics" VALUES(1,'train/accuracy',20,4.78571428571428592046e-01,5,1,'2027-01-02 14:33:04.031943');
INSERT INTO "metrics" VALUES(1,'train/lr',20,0.001,6,1,'2027-01-02 14:33:04.031943');
INSERT INTO "metrics" VALUES(1,'train/loss',40,7.2323388344532735239e-01,7,1,'2027-01-02 14:33:04.064845');
INSERT INTO "metrics" VALUES(1,'train/accuracy',40,4.86486486486486513491e-01,8,1,'2027-01-02 14:33:04.064845');
INSERT INTO "metrics" VALUES(1,'train/lr',40,0.001,9,1,'2027-01-02 14:33:04.064845');
INSERT INTO "metrics" VALUES(1,'train/loss',60,7.06219089997781268586e-01,10,1,'2027-01-02 14:33:04.095883');
INSERT INTO "metrics" VALUES(1,'train/accuracy',60,4.86486486486486513491e-01,11,1,'2027-01-02 14:33:04.095883');
INSERT INTO "metrics" VALUES(1,'train/lr',60,0.001,12,1,'2027-01-02 14:33:04.095883');
INSERT INTO "metrics" VALUES(1,'train/loss',80,6.88136700440097448527e-01,13,1,'2027-01-02 14:33:04.119661');
INSERT INTO "metrics" VALUES(1,'train/accuracy',80,4.86486486486486513491e-01,14,1,'2027-01-02 14:33:04.119661');
INSERT INTO "metrics" VALUES(1,'train/lr',80,0.001,15,1,'2027-01-02 14:33:04.119661');
INSERT INTO "metrics" VALUES(1,'train/loss',100,0.669478896904636,16,1,'2027-01-02 14:33:04.142262');
INSERT INTO "metrics" VALUES(1,'train/accuracy',100,5.13513513513513486508e-01,17,1,'2027-01-02 14:33:04.142262');
INSERT INTO "metrics" VALUES(1,'train/lr',100,0.001,18,1,'2027-01-02 14:33:04.142262');
INSERT INTO "metrics" VALUES(1,'train/loss',120,6.49288034922367862655e-01,19,1,'2027-01-02 14:33:04.180428');
INSERT INTO "metrics" VALUES(1,'train/accuracy',120,5.67567567567567543562e-01,20,1,'2027-01-02 14:33:04.180428');
INSERT INTO "metrics" VALUES(1,'train/lr',120,0.001,21,1,'2027-01-02 14:33:04.180428');
INSERT INTO "metrics" VALUES(1,'train/loss',140,0.627169253455626,22,1,'2027-01-02 14:33:04.215756');
INSERT INTO "metrics" VALUES(1,'train/accuracy',140,5.74324324324324342327e-01,23,1,'2027-01-02 14:33:04.215756');
INSERT INTO "metrics" VALUES(1,'train/lr',140,0.001,24,1,'2027-01-02 14:33:04.215756');
INSERT INTO "metrics" VALUES(1,'train/loss',160,6.03038780592583312234e-01,25,1,'2027-01-02 14:33:04.246104');
INSERT INTO "metrics" VALUES(1,'train/accuracy',160,6.01351351351351315344e-01,26,1,'2027-01-02 14:33:04.246104');
INSERT INTO "metrics" VALUES(1,'train/lr',160,0.001,27,1,'2027-01-02 14:33:04.246104');
INSERT INTO "metrics" VALUES(1,'train/loss',180,5.77620816391867575312e-01,28,1,'2027-01-02 14:33:04.275638');
INSERT INTO "metrics" VALUES(1,'train/accuracy',180,6.48648648648648684655e-01,29,1,'2027-01-02 14:33:04.275638');
INSERT INTO "metrics" VALUES(1,'train/lr',180,0.001,30,1,'2027-01-02 14:33:04.275638');
INSERT INTO "metrics" VALUES(1,'train/loss',200,5.50542278064263812531e-01,31,1,'2027-01-02 14:33:04.303821');
INSERT INTO "metrics" VALUES(1,'train/accuracy',200,6.8918918918918914418e-01,32,1,'2027-01-02 14:33:04.303821');
INSERT INTO "metrics" VALUES(1,'train/lr',200,0.001,33,1,'2027-01-02 14:33:04.303821');
INSERT INTO "metrics" VALUES(1,'train/loss',220,5.21667493758974809558e-01,34,1,'2027-01-02 14:33:04.332416');
INSERT INTO "metrics" VALUES(1,'train/accuracy',220,7.83783783783783771781e-01,35,1,'2027-01-02 14:33:04.332416');
INSERT INTO "metrics" VALUES(1,'train/lr',220,0.001,36,1,'2027-01-02 14:33:04.332416');
INSERT INTO "metrics" VALUES(1,'train/loss',240,4.91842709683083190164e-01,37,1,'2027-01-02 14:33:04.359384');
INSERT INTO "metrics" VALUES(1,'train/accuracy',240,8.37837837837837828836e-01,38,1,'2027-01-02 14:33:04.359384');
INSERT INTO "metrics" VALUES(1,'train/lr',240,0.001,39,1,'2027-01-02 14:33:04.359384');
INSERT INTO "metrics" VALUES(1,'train/loss',260,4.61464965665662585347e-01,40,1,'2027-01-02 14:33:04.384818');
INSERT INTO "metrics" VALUES(1,'train/accuracy',260,8.37837837837837828836e-01,41,1,'2027-01-02 14:33:04.384818');
INSERT INTO "metrics" VALUES(1,'train/lr',260,0.001,42,1,'2027-01-02 14:33:04.384818');
INSERT INTO "metrics" VALUES(1,'train/loss',280,4.31720487572051392355e-01,43,1,'2027-01-02 14:33:04.409425');
INSERT INTO "metrics" VALUES(1,'train/accuracy',280,8.37837837837837828836e-01,44,1,'2027-01-02 14:33:04.409425');
INSERT INTO "metrics" VALUES(1,'train/lr',280,0.001,45,1,'2027-01-02 14:33:04.409425');
INSERT INTO "metrics" VALUES(1,'train/loss',300,4.02542722386282858515e-01,46,1,'2027-01-02 14:33:04.436670');
INSERT INTO "metrics" VALUES(1,'train/accuracy',300,9.12162162162162171163e-01,47,1,'2027-01-02 14:33:04.436670');
INSERT INTO "metrics" VALUES(1,'train/lr',300,0.001,48,1,'2027-01-02 14:33:04.436670');
INSERT INTO "metrics" VALUES(1,'train/loss',320,3.7295258729844482648e-01,49,1,'2027-01-02 14:33:04.466121');
INSERT INTO "metrics" VALUES(1,'train/accuracy',320,0.918918918918919,50,1,'2027-01-02 14:33:04.466121');
INSERT INTO "metrics" VALUES(1,'train/lr',320,0.001,51,1,'2027-01-02 14:33:04.466121');
INSERT INTO "metrics" VALUES(1,'train/loss',340,3.44444283359759573226e-01,52,1,'2027-01-02 14:33:04.487869');
INSERT INTO "metrics" VALUES(1,'train/accuracy',340,9.3918918918918914418e-01,53,1,'2027-01-02 14:33:04.487869');
INSERT INTO "metrics" VALUES(1,'train/lr',340,0.001,54,1,'2027-01-02 14:33:04.487869');
INSERT INTO "metrics" VALUES(1,'train/loss',360,3.17400577704648689802e-01,55,1,'2027-01-02 14:33:04.518103');
INSERT INTO "metrics" VALUES(1,'train/accuracy',360,9.66216216216216228218e-01,56,1,'2027-01-02 14:33:04.518103');
INSERT INTO "metrics" VALUES(1,'train/lr',360,0.001,57,1,'2027-01-02 14:33:04.518103');
INSERT INTO "metrics" VALUES(1,'train/loss',380,2.92904864694621125398e-01,58,1,'2027-01-02 14:33:04.539369');
INSERT INTO "metrics" VALUES(1,'train/accuracy',380,0.972972972972973,59,1,'2027-01-02 14:33:04.539369');
INSERT INTO "metrics" VALUES(1,'train/lr',380,0.001,60,1,'2027-01-02 14:33:04.539369');
INSERT INTO "metrics" VALUES(1,'train/loss',400,2.70514445530401714812e-01,61,1,'2027-01-02 14:33:04.571394');
INSERT INTO "metrics" VALUES(1,'train/accuracy',400,0.972972972972973,62,1,'2027-01-02 14:33:04.571394');
INSERT INTO "metrics" VALUES(1,'train/lr',400,0.001,63,1,'2027-01-02 14:33:04.571394');
INSERT INTO "metrics" VALUES(1,'train/loss',420,2.49481853601094843986e-01,64,1,'2027-01-02 14:33:04.591108');
INSERT INTO "metrics" VALUES(1,'train/accuracy',420,0.972972972972973,65,1,'2027-01-02 14:33:04.591108');
INSERT INTO "metrics" VALUES(1,'train/lr',420,0.001,66,1,'2027-01-02 14:33:04.591108');
INSERT INTO "metrics" VALUES(1,'train/loss',440,2.30701815638993223966e-01,67,1,'2027-01-02 14:33:04.621697');
INSERT INTO "metrics" VALUES(1,'train/accuracy',440,0.972972972972973,68,1,'2027-01-02 14:33:04.621697');
INSERT INTO "metrics" VALUES(1,'train/lr',440,0.001,69,1,'2027-01-02 14:33:04.621697');
INSERT INTO "metrics" VALUES(1,'train/loss',460,2.13653339727504831824e-01,70,1,'2027-01-02 14:33:04.652073');
INSERT INTO "metrics" VALUES(1,'train/accuracy',460,0.972972972972973,71,1,'2027-01-02 14:33:04.652073');
INSERT INTO "metrics" VALUES(1,'train/lr',460,0.001,72,1,'2027-01-02 14:33:04.652073');
INSERT INTO "metrics" VALUES(1,'train/loss',480,1.98459416023782780902e-01,73,1,'2027-01-02 14:33:04.675841');
INSERT INTO "metrics" VALUES(1,'train/accuracy',480,0.972972972972973,74,1,'2027-01-02 14:33:04.675841');
INSERT INTO "metrics" VALUES(1,'train/lr',480,0.001,75,1,'2027-01-02 14:33:04.675841');
INSERT INTO "metrics" VALUES(1,'train/loss',500,1.84986828046070556075e-01,76,1,'2027-01-02 14:33:04.701082');
INSERT INTO "metrics" VALUES(1,'train/accuracy',500,0.972972972972973,77,1,'2027-01-02 14:33:04.701082');
INSERT INTO "metrics" VALUES(1,'train/lr',500,0.001,78,1,'2027-01-02 14:33:04.701082');
INSERT INTO "metrics" VALUES(1,'train/loss',520,1.72959871590137481689e-01,79,1,'2027-01-02 14:33:04.722830');
INSERT INTO "metrics" VALUES(1,'train/accuracy',520,0.972972972972973,80,1,'2027-01-02 14:33:04.722830');
INSERT INTO "metrics" VALUES(1,'train/lr',520,0.001,81,1,'2027-01-02 14:33:04.722830');
INSERT INTO "metrics" VALUES(1,'train/loss',540,1.62099073867540105498e-01,82,1,'2027-01-02 14:33:04.752119');
INSERT INTO "metrics" VALUES(1,'train/accuracy',540,0.972972972972973,83,1,'2027-01-02 14:33:04.752119');
INSERT INTO "metrics" VALUES(1,'train/lr',540,0.001,84,1,'2027-01-02 14:33:04.752119');
INSERT INTO "metrics" VALUES(1,'train/loss',560,1.52597697804103038521e-01,85,1,'2027-01-02 14:33:04.776498');
INSERT INTO "metrics" VALUES(1,'train/accuracy',560,0.972972972972973,86,1,'2027-01-02 14:33:04.776498');
INSERT INTO "metrics" VALUES(1,'train/lr',560,0.001,87,1,'2027-01-02 14:33:04.776498');
INSERT INTO "metrics" VALUES(1,'train/loss',580,1.44157716400317242877e-01,88,1,'2027-01-02 14:33:04.806191');
INSERT INTO "metrics" VALUES(1,'train/accuracy',580,0.972972972972973,89,1,'2027-01-02 14:33:04.806191');
INSERT INTO "metrics" VALUES(1,'train/lr',580,0.001,90,1,'2027-01-02 14:33:04.806191');
INSERT INTO "metrics" VALUES(1,'train/loss',600,1.36707777811868769202e-01,91,1,'2027-01-02 14:33:04.823919');
INSERT INTO "metrics" VALUES(1,'train/accuracy',600,0.972972972972973,92,1,'2027-01-02 14:33:04.823919');
INSERT INTO "metrics" VALUES(1,'train/lr',600,0.001,93,1,'2027-01-02 14:33:04.823919');
INSERT INTO "metrics" VALUES(1,'train/loss',620,1.29964124209977494039e-01,94,1,'2027-01-02 14:33:04.856277');
INSERT INTO "metrics" VALUES(1,'train/accuracy',620,0.972972972972973,95,1,'2027-01-02 14:33:04.856277');
INSERT INTO "metrics" VALUES(1,'train/lr',620,0.001,96,1,'2027-01-02 14:33:04.856277');
INSERT INTO "metrics" VALUES(1,'train/loss',640,1.24141803967791633511e-01,97,1,'2027-01-02 14:33:04.888246');
INSERT INTO "metrics" VALUES(1,'train/accuracy',640,0.972972972972973,98,1,'2027-01-02 14:33:04.888246');
INSERT INTO "metrics" VALUES(1,'train/lr',640,0.001,99,1,'2027-01-02 14:33:04.888246');
INSERT INTO "metrics" VALUES(1,'train/loss',660,1.18778211542883441187e-01,100,1,'2027-01-02 14:33:04.920975');
INSERT INTO "metrics" VALUES(1,'train/accuracy',660,0.972972972972973,101,1,'2027-01-02 14:33:04.920975');
INSERT INTO "metrics" VALUES(1,'train/lr',660,0.001,102,1,'2027-01-02 14:33:04.920975');
INSERT INTO "metrics" VALUES(1,'train/loss',680,1.13877433729735577649e-01,103,1,'2027-01-02 14:33:04.944484');
INSERT INTO "metrics" VALUES(1,'train/accuracy',680,0.972972972972973,104,1,'2027-01-02 14:33:04.944484');
INSERT INTO "metrics" VALUES(1,'train/lr',680,0.001,105,1,'2027-01-02 14:33:04.944484');
INSERT INTO "metrics" VALUES(1,'train/loss',700,1.09512148576008300215e-01,106,1,'2027-01-02 14:33:04.979080');
INSERT INTO "metrics" VALUES(1,'train/accuracy',700,0.972972972972973,107,1,'2027-01-02 14:33:04.979080');
INSERT INTO "metrics" VALUES(1,'train/lr',700,0.001,108,1,'2027-01-02 14:33:04.979080');
INSERT INTO "metrics" VALUES(1,'train/loss',720,1.05524499221025289119e-01,109,1,'2027-01-02 14:33:05.003793');
INSERT INTO "metrics" VALUES(1,'train/accuracy',720,0.972972972972973,110,1,'2027-01-02 14:33:05.003793');
INSERT INTO "metrics" VALUES(1,'train/lr',720,0.001,111,1,'2027-01-02 14:33:05.003793');
INSERT INTO "metrics" VALUES(1,'train/loss',740,1.01917156043487625027e-01,112,1,'2027-01-02 14:33:05.034390');
INSERT INTO "metrics" VALUES(1,'train/accuracy',740,0.972972972972973,113,1,'2027-01-02 14:33:05.034390');
INSERT INTO "metrics" VALUES(1,'train/lr',740,0.001,114,1,'2027-01-02 14:33:05.034390');
INSERT INTO "metrics" VALUES(1,'train/loss',760,9.8680477513856182381e-02,115,1,'2027-01-02 14:33:05.067173');
INSERT INTO "metrics" VALUES(1,'train/accuracy',760,0.972972972972973,116,1,'2027-01-02 14:33:05.067173');
INSERT INTO "metrics" VALUES(1,'train/lr',760,0.001,117,1,'2027-01-02 14:33:05.067173');
INSERT INTO "metrics" VALUES(1,'train/loss',780,9.57907254027353799452e-02,118,1,'2027-01-02 14:33:05.090534');
INSERT INTO "metrics" VALUES(1,'train/accuracy',780,0.972972972972973,119,1,'2027-01-02 14:33:05.090534');
INSERT INTO "metrics" VALUES(1,'train/lr',780,0.001,120,1,'2027-01-02 14:33:05.090534');
INSERT INTO "metrics" VALUES(1,'train/loss',800,9.31062565462009300576e-02,121,1,'2027-01-02 14:33:05.114428');
INSERT INTO "metrics" VALUES(1,'train/accuracy',800,0.972972972972973,122,1,'2027-01-02 14:33:05.114428');
INSERT INTO "metrics" VALUES(1,'train/lr',800,0.001,123,1,'2027-01-02 14:33:05.114428');
INSERT INTO "metrics" VALUES(1,'train/loss',820,9.06445927213172658598e-02,124,1,'2027-01-02 14:33:05.143777');
INSERT INTO "metrics" VALUES(1,'train/accuracy',820,0.972972972972973,125,1,'2027-01-02 14:33:05.143777');
INSERT INTO "metrics" VALUES(1,'train/lr',820,0.001,126,1,'2027-01-02 14:33:05.143777');
INSERT INTO "metrics" VALUES(1,'train/loss',840,8.83750530664582506501e-02,127,1,'2027-01-02 14:33:05.165530');
INSERT INTO "metrics" VALUES(1,'train/accuracy',840,0.972972972972973,128,1,'2027-01-02 14:33:05.165530');
INSERT INTO "metrics" VALUES(1,'train/lr',840,0.001,129,1,'2027-01-02 14:33:05.165530');
INSERT INTO "metrics" VALUES(1,'train/loss',860,8.6334266007651344621e-02,130,1,'2027-01-02 14:33:05.192476');
INSERT INTO "metrics" VALUES(1,'train/accuracy',860,0.972972972972973,131,1,'2027-01-02 14:33:05.192476');
INSERT INTO "metrics" VALUES(1,'train/lr',860,0.001,132,1,'2027-01-02 14:33:05.192476');
INSERT INTO "metrics" VALUES(1,'train/loss',880,8.45080925202047472666e-02,133,1,'2027-01-02 14:33:05.223473');
INSERT INTO "metrics" VALUES(1,'train/accuracy',880,0.972972972972973,134,1,'2027-01-02 14:33:05.223473');
INSERT INTO "metrics" VALUES(1,'train/lr',880,0.001,135,1,'2027-01-02 14:33:05.223473');
INSERT INTO "metrics" VALUES(1,'train/loss',900,8.27415812685078910782e-02,136,1,'2027-01-02 14:33:05.263574');
INSERT INTO "metrics" VALUES(1,'train/accuracy',900,0.972972972972973,137,1,'2027-01-02 14:33:05.263574');
INSERT INTO "metrics" VALUES(1,'train/lr',900,0.001,138,1,'2027-01-02 14:33:05.263574');
INSERT INTO "metrics" VALUES(1,'train/loss',920,8.11223749675460820141e-02,139,1,'2027-01-02 14:33:05.292897');
INSERT INTO "metrics" VALUES(1,'train/accuracy',920,0.972972972972973,140,1,'2027-01-02 14:33:05.292897');
INSERT INTO "metrics" VALUES(1,'train/lr',920,0.001,141,1,'2027-01-02 14:33:05.292897');
INSERT INTO "metrics" VALUES(1,'train/loss',940,7.96616958907327143979e-02,142,1,'2027-01-02 14:33:05.317743');
INSERT INTO "metrics" VALUES(1,'train/accuracy',940,0.972972972972973,143,1,'2027-01-02 14:33:05.317743');
INSERT INTO "metrics" VALUES(1,'train/lr',940,0.001,144,1,'2027-01-02 14:33:05.317743');
CREATE TABLE node_faults (
	id INTEGER NOT NULL, 
	node TEXT NOT NULL, 
	time DATETIME NOT NULL, 
	job_id TEXT NOT NULL, 
	project TEXT NOT NULL, 
	owner TEXT NOT NULL, 
	reason TEXT NOT NULL, 
	message TEXT NOT NULL, 
	evidence TEXT, 
	back_at DATETIME, 
	CONSTRAINT pk_node_faults PRIMARY KEY (id)
);
CREATE TABLE oarlock_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT oarlock_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "oarlock_version" VALUES('0015');
CREATE TABLE objects (
	uid TEXT NOT NULL, 
	job_key INTEGER NOT NULL, 
	namespace TEXT NOT NULL, 
	suspend BOOLEAN NOT NULL, 
	CONSTRAINT pk_objects PRIMARY KEY (uid), 
	CONSTRAINT fk_objects_job_key FOREIGN KEY(job_key) REFERENCES jobs ("key") ON DELETE CASCADE
);
CREATE TABLE passes (
	hash TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	token_hash TEXT NOT NULL, 
	expires_at DATETIME NOT NULL, 
	CONSTRAINT pk_passes PRIMARY KEY (hash), 
	CONSTRAINT fk_passes_token_hash FOREIGN KEY(token_hash) REFERENCES tokens (hash) ON DELETE CASCADE
);
INSERT INTO "passes" VALUES('43c4ee5cea73892bc01b80e4ca302f5e8342e7edb292845465537a0184f9a851','link','c27dc09ecddd871ea7d1028c91a83083cf1f826925cd4f9d3671b9e644ed039a','2027-01-03 02:33:01.588054');
CREATE TABLE pods (
	id TEXT NOT NULL, 
	job_key INTEGER NOT NULL, 
	first_attempt_id TEXT NOT NULL, 
	attempt_id TEXT NOT NULL, 
	"index" INTEGER NOT NULL, 
	ranks INTEGER NOT NULL, 
	gpus INTEGER NOT NULL, 
	node TEXT, 
	sight TEXT, 
	avoid JSON NOT NULL, 
	waits_for JSON, 
	address JSON, 
	launched BOOLEAN NOT NULL, 
	has_finished BOOLEAN NOT NULL, 
	is_unreachable BOOLEAN NOT NULL, 
	is_given_up BOOLEAN NOT NULL, 
	heard_at DATETIME, 
	heard_since DATETIME, 
	silent_at DATETIME, 
	retired_at DATETIME, 
	stopping_since DATETIME, 
	removed_at DATETIME, is_spare BOOLEAN DEFAULT 0 NOT NULL, created_at DATETIME, 
	CONSTRAINT pk_pods PRIMARY KEY (id), 
	CONSTRAINT fk_pods_job_key FOREIGN KEY(job_key) REFERENCES jobs ("key") ON DELETE CASCADE
);
INSERT INTO "pods" VALUES('w4xzv8mg3f-1-0',1,'w4xzv8mg3f-1','w4xzv8mg3f-1',0,2,0,NULL,'running','[]',NULL,'{"ip": "127.0.0.1", "host": "127.0.0.1", "pingPort": 49888, "masterPort": 54017, "supervisorPort": 46719}',1,0,0,0,'2027-01-02 14:33:05.057110','2027-01-02 14:33:02.024738','2027-01-02 14:33:20.057110','2027-01-02 14:33:05.243098','2027-01-02 14:33:05.812143','2027-01-02 14:33:06.011425',0,'2027-01-02 14:33:01.667867');
CREATE TABLE projects (
	name TEXT NOT NULL, 
	settings JSON NOT NULL, 
	CONSTRAINT pk_projects PRIMARY KEY (name)
);
INSERT INTO "projects" VALUES('default','{}');
INSERT INTO "projects" VALUES('vision','{"gpus": 16}');
CREATE TABLE receipts (
	attempt_id TEXT NOT NULL, 
	pod INTEGER NOT NULL, 
	sequence BIGINT NOT NULL, 
	CONSTRAINT pk_receipts PRIMARY KEY (attempt_id, pod, sequence), 
	CONSTRAINT fk_receipts_attempt_id FOREIGN KEY(attempt_id) REFERENCES attempts (id) ON DELETE CASCADE
);
CREATE TABLE spans (
	job_key INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	fold_id BIGINT NOT NULL, 
	place INTEGER NOT NULL, 
	points INTEGER NOT NULL, 
	mean DOUBLE NOT NULL, 
	low_step BIGINT NOT NULL, 
	low_time DOUBLE NOT NULL, 
	low DOUBLE NOT NULL, 
	high_step BIGINT NOT NULL, 
	high_time DOUBLE NOT NULL, 
	high DOUBLE NOT NULL, 
	CONSTRAINT pk_spans PRIMARY KEY (job_key, name, fold_id, place), 
	CONSTRAINT fk_spans_job_key FOREIGN KEY(job_key) REFERENCES jobs ("key") ON DELETE CASCADE
);
CREATE TABLE stacks (
	attempt_id TEXT NOT NULL, 
	rank INTEGER NOT NULL, 
	request INTEGER NOT NULL, 
	text TEXT NOT NULL, 
	CONSTRAINT pk_stacks PRIMARY KEY (attempt_id, rank), 
	CONSTRAINT fk_stacks_attempt_id FOREIGN KEY(attempt_id) REFERENCES attempts (id) ON DELETE CASCADE
);
CREATE TABLE sweeps (
	"key" INTEGER NOT NULL, 
	id TEXT NOT NULL, 
	name TEXT NOT NULL, 
	project TEXT NOT NULL, 
	owner TEXT NOT NULL, 
	submitted_digest TEXT NOT NULL, 
	phase TEXT NOT NULL, 
	idempotency_key TEXT, 
	metric TEXT, 
	mode TEXT, 
	held_uri TEXT, 
	reason TEXT, 
	message TEXT, 
	object_uid TEXT, 
	object_namespace TEXT, 
	spec JSON NOT NULL, 
	rungs JSON NOT NULL, 
	object_suspend BOOLEAN NOT NULL, 
	created_at DATETIME NOT NULL, 
	ended_at DATETIME, 
	CONSTRAINT pk_sweeps PRIMARY KEY ("key"), 
	CONSTRAINT fk_sweeps_project FOREIGN KEY(project) REFERENCES projects (name), 
	CONSTRAINT uq_sweeps_id UNIQUE (id), 
	CONSTRAINT uq_sweeps_object_uid UNIQUE (object_uid), 
	CONSTRAINT uq_sweeps_owner_idempotency_key UNIQUE (owner, idempotency_key)
);
CREATE TABLE tokens (
	hash TEXT NOT NULL, 
	id TEXT NOT NULL, 
	owner TEXT NOT NULL, 
	note TEXT NOT NULL, 
	created_at DATETIME NOT NULL, 
	expires_at DATETIME, made_with TEXT, is_for_browser BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT pk_tokens PRIMARY KEY (hash), 
	CONSTRAINT fk_tokens_owner FOREIGN KEY(owner) REFERENCES users (name) ON DELETE CASCADE, 
	CONSTRAINT uq_tokens_id UNIQUE (id)
);
INSERT INTO "tokens" VALUES('c27dc09ecddd871ea7d1028c91a83083cf1f826925cd4f9d3671b9e644ed039a','first','admin','OARLOCK_ADMIN_TOKEN','2027-01-02 14:33:01.197988',NULL,NULL,0);
INSERT INTO "tokens" VALUES('50336b6e7ed16a98103c21335ffd745429ac10bc5d4e580f1c9d6ed7317e7db8','5ac9703807b7','admin','','2027-01-02 14:33:06.127106','2027-04-02 14:33:06.127106','first',0);
CREATE TABLE trials (
	sweep_key INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	"values" JSON NOT NULL, 
	has_started BOOLEAN NOT NULL, 
	job_key INTEGER, 
	is_held BOOLEAN NOT NULL, 
	CONSTRAINT pk_trials PRIMARY KEY (sweep_key, number), 
	CONSTRAINT fk_trials_sweep_key FOREIGN KEY(sweep_key) REFERENCES sweeps ("key") ON DELETE CASCADE, 
	CONSTRAINT fk_trials_job_key FOREIGN KEY(job_key) REFERENCES jobs ("key") ON DELETE SET NULL, 
	CONSTRAINT uq_trials_job_key UNIQUE (job_key)
);
CREATE TABLE usage (
	attempt_id TEXT NOT NULL, 
	job_id TEXT NOT NULL, 
	name TEXT NOT NULL, 
	project TEXT NOT NULL, 
	owner TEXT NOT NULL, 
	gpus INTEGER NOT NULL, 
	began_at DATETIME NOT NULL, 
	ended_at DATETIME NOT NULL, 
	useful_seconds DOUBLE NOT NULL, 
	CONSTRAINT pk_usage PRIMARY KEY (attempt_id)
);
CREATE TABLE users (
	name TEXT NOT NULL, 
	is_admin BOOLEAN NOT NULL, 
	CONSTRAINT pk_users PRIMARY KEY (name)
);
INSERT INTO "users" VALUES('admin',1);
INSERT INTO "users" VALUES('viewer',0);
CREATE INDEX ix_tokens_owner ON tokens (owner);
CREATE INDEX ix_audit_project_id ON audit (project, id);
CREATE INDEX ix_audit_user_id ON audit (user, id);
CREATE INDEX ix_jobs_deleted_at ON jobs (deleted_at);
CREATE INDEX ix_jobs_held_uri ON jobs (held_uri);
CREATE INDEX ix_jobs_name ON jobs (name);
CREATE INDEX ix_jobs_phase ON jobs (phase);
CREATE INDEX ix_jobs_source_uri ON jobs (source_uri);
CREATE INDEX ix_jobs_project_key ON jobs (project, "key");
CREATE INDEX ix_labels_name_value ON labels (name, value);
CREATE INDEX ix_objects_job_key ON objects (job_key);
CREATE INDEX ix_attempts_closed_at ON attempts (closed_at);
CREATE INDEX ix_attempts_needs_sweep ON attempts (needs_sweep);
CREATE INDEX ix_checkpoints_needs_erasing ON checkpoints (needs_erasing);
CREATE INDEX ix_events_job_key_id ON events (job_key, id);
CREATE INDEX ix_logs_job_key_id ON logs (job_key, id);
CREATE INDEX ix_metrics_job_key_id ON metrics (job_key, id);
CREATE INDEX ix_metrics_job_key_name_step ON metrics (job_key, name, step);
CREATE INDEX ix_pods_job_key ON pods (job_key);
CREATE INDEX ix_pods_attempt_id ON pods (attempt_id);
CREATE INDEX ix_pods_removed_at ON pods (removed_at);
CREATE INDEX ix_node_faults_time ON node_faults (time);
CREATE INDEX ix_jobs_rerun_of ON jobs (rerun_of);
CREATE INDEX ix_sweeps_phase ON sweeps (phase);
CREATE INDEX ix_jobs_sweep_id ON jobs (sweep_id);
CREATE INDEX ix_usage_ended_at ON usage (ended_at);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('metrics',144);
COMMIT;
