--
-- PostgreSQL database dump
--

\restrict Zu7HTs0iaEz4VDFbKGQifod3cDYCzA3C1FBtVRTe8ATMlw9hJrh0XGT0DUcoFRK

-- Dumped from database version 17.10
-- Dumped by pg_dump version 17.10

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET transaction_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: analyses; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.analyses (
    job_key bigint NOT NULL,
    attempt integer NOT NULL,
    sequence bigint NOT NULL,
    step bigint NOT NULL,
    content json NOT NULL
);


--
-- Name: answers; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.answers (
    id bigint NOT NULL,
    job_key bigint NOT NULL,
    "time" timestamp with time zone NOT NULL,
    attempt integer NOT NULL,
    step bigint NOT NULL,
    prompts integer NOT NULL,
    answers json NOT NULL
);


--
-- Name: answers_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

CREATE SEQUENCE public.answers_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: answers_id_seq; Type: SEQUENCE OWNED BY; Schema: public; Owner: -
--

ALTER SEQUENCE public.answers_id_seq OWNED BY public.answers.id;


--
-- Name: attempts; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.attempts (
    id text NOT NULL,
    job_key bigint NOT NULL,
    number integer NOT NULL,
    plan json NOT NULL,
    gpus integer NOT NULL,
    pods integer NOT NULL,
    nodes json NOT NULL,
    pool text,
    deadline timestamp with time zone,
    points bigint NOT NULL,
    waiting_reason text,
    waiting_since timestamp with time zone,
    reason text,
    message text,
    created_at timestamp with time zone NOT NULL,
    traceback text,
    cause_time timestamp with time zone,
    first_step bigint,
    last_step bigint,
    saved_step bigint,
    facts json,
    first_seen_at timestamp with time zone,
    began_at timestamp with time zone,
    ended_at timestamp with time zone,
    removed_at timestamp with time zone,
    closed_at timestamp with time zone,
    is_listed boolean NOT NULL,
    needs_sweep boolean NOT NULL,
    stacks_request integer DEFAULT 0 NOT NULL,
    stacks_wanted_until timestamp with time zone,
    stored_steps json DEFAULT '[]'::json NOT NULL,
    memory_step bigint,
    point_step bigint
);


--
-- Name: audit; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.audit (
    id bigint NOT NULL,
    "time" timestamp with time zone NOT NULL,
    "user" text NOT NULL,
    action text NOT NULL,
    project text,
    subject text NOT NULL,
    detail text NOT NULL
);


--
-- Name: audit_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

CREATE SEQUENCE public.audit_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: audit_id_seq; Type: SEQUENCE OWNED BY; Schema: public; Owner: -
--

ALTER SEQUENCE public.audit_id_seq OWNED BY public.audit.id;


--
-- Name: checkpoints; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.checkpoints (
    attempt integer NOT NULL,
    step bigint NOT NULL,
    uri text NOT NULL,
    size bigint NOT NULL,
    is_final boolean NOT NULL,
    is_finite boolean NOT NULL,
    is_dropped boolean NOT NULL,
    needs_erasing boolean NOT NULL,
    id bigint NOT NULL,
    job_key bigint NOT NULL,
    "time" timestamp with time zone NOT NULL,
    is_set_aside boolean DEFAULT false NOT NULL,
    is_only_best boolean DEFAULT false NOT NULL,
    ending text
);


--
-- Name: checkpoints_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

CREATE SEQUENCE public.checkpoints_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: checkpoints_id_seq; Type: SEQUENCE OWNED BY; Schema: public; Owner: -
--

ALTER SEQUENCE public.checkpoints_id_seq OWNED BY public.checkpoints.id;


--
-- Name: cluster; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.cluster (
    id integer NOT NULL,
    capacity json,
    seen_at timestamp with time zone
);


--
-- Name: endings; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.endings (
    id text NOT NULL,
    job json NOT NULL,
    told json NOT NULL,
    tries integer NOT NULL,
    due_at timestamp with time zone NOT NULL
);


--
-- Name: events; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.events (
    attempt integer,
    reason text NOT NULL,
    message text NOT NULL,
    id bigint NOT NULL,
    job_key bigint NOT NULL,
    "time" timestamp with time zone NOT NULL
);


--
-- Name: events_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

CREATE SEQUENCE public.events_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: events_id_seq; Type: SEQUENCE OWNED BY; Schema: public; Owner: -
--

ALTER SEQUENCE public.events_id_seq OWNED BY public.events.id;


--
-- Name: identities; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.identities (
    "user" text NOT NULL,
    issuer text NOT NULL,
    subject text NOT NULL,
    groups json NOT NULL,
    roles json NOT NULL,
    is_admin boolean NOT NULL,
    refresh_token text,
    version text NOT NULL,
    confirmed_at timestamp with time zone,
    check_at timestamp with time zone NOT NULL,
    valid_until timestamp with time zone NOT NULL,
    refusal text
);


--
-- Name: invitations; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.invitations (
    hash text NOT NULL,
    "user" text NOT NULL,
    expires_at timestamp with time zone NOT NULL
);


--
-- Name: items; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.items (
    project text NOT NULL,
    key text NOT NULL,
    version text NOT NULL,
    used_at timestamp with time zone,
    transferred_at timestamp with time zone,
    is_pushed boolean NOT NULL,
    is_removed boolean NOT NULL,
    removing_until timestamp with time zone
);


--
-- Name: jobs; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.jobs (
    key bigint NOT NULL,
    id text NOT NULL,
    name text NOT NULL,
    project text NOT NULL,
    owner text NOT NULL,
    idempotency_key text,
    spec json NOT NULL,
    submitted_digest text NOT NULL,
    demand json NOT NULL,
    passed_at timestamp with time zone,
    run_seconds double precision NOT NULL,
    log_bytes bigint NOT NULL,
    dataset_pin json,
    source_uri text,
    held_uri text,
    phase text NOT NULL,
    reason text,
    message text,
    step bigint NOT NULL,
    total_steps bigint,
    samples_per_second double precision,
    eta_seconds double precision,
    latest_metrics json NOT NULL,
    unfolded_points integer NOT NULL,
    folded_id bigint NOT NULL,
    leakage json,
    findings json NOT NULL,
    reviewed_at timestamp with time zone,
    failures integer NOT NULL,
    setbacks integer NOT NULL,
    resume_limit bigint,
    restart_at timestamp with time zone,
    created_at timestamp with time zone NOT NULL,
    ended_at timestamp with time zone,
    deleted_at timestamp with time zone,
    purge boolean NOT NULL,
    furthest_point_step bigint DEFAULT '0'::bigint NOT NULL,
    tokens_per_second double precision,
    peak_flops_share double precision,
    rungs json DEFAULT '[]'::json NOT NULL,
    rung_scores json DEFAULT '[]'::json NOT NULL,
    stop_at double precision,
    rerun_of text,
    sweep_id text,
    trial integer,
    inherited_storage json DEFAULT '[]'::json NOT NULL,
    finished_seconds double precision DEFAULT '0'::double precision NOT NULL
);


--
-- Name: jobs_key_seq; Type: SEQUENCE; Schema: public; Owner: -
--

CREATE SEQUENCE public.jobs_key_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: jobs_key_seq; Type: SEQUENCE OWNED BY; Schema: public; Owner: -
--

ALTER SEQUENCE public.jobs_key_seq OWNED BY public.jobs.key;


--
-- Name: labels; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.labels (
    job_key bigint NOT NULL,
    name text NOT NULL,
    value text NOT NULL
);


--
-- Name: ledgers; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.ledgers (
    attempt_id text NOT NULL,
    rank integer NOT NULL,
    node text,
    totals json NOT NULL,
    at_last_step json NOT NULL,
    marks json NOT NULL
);


--
-- Name: logs; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.logs (
    attempt integer NOT NULL,
    pod integer NOT NULL,
    rank integer,
    text text NOT NULL,
    id bigint NOT NULL,
    job_key bigint NOT NULL,
    "time" timestamp with time zone NOT NULL
);


--
-- Name: logs_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

CREATE SEQUENCE public.logs_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: logs_id_seq; Type: SEQUENCE OWNED BY; Schema: public; Owner: -
--

ALTER SEQUENCE public.logs_id_seq OWNED BY public.logs.id;


--
-- Name: members; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.members (
    "user" text NOT NULL,
    project text NOT NULL,
    role text NOT NULL
);


--
-- Name: metrics; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.metrics (
    attempt integer NOT NULL,
    name text NOT NULL,
    step bigint NOT NULL,
    value double precision NOT NULL,
    id bigint NOT NULL,
    job_key bigint NOT NULL,
    "time" timestamp with time zone NOT NULL
);


--
-- Name: metrics_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

CREATE SEQUENCE public.metrics_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: metrics_id_seq; Type: SEQUENCE OWNED BY; Schema: public; Owner: -
--

ALTER SEQUENCE public.metrics_id_seq OWNED BY public.metrics.id;


--
-- Name: node_faults; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.node_faults (
    id bigint NOT NULL,
    node text NOT NULL,
    "time" timestamp with time zone NOT NULL,
    job_id text NOT NULL,
    project text NOT NULL,
    owner text NOT NULL,
    reason text NOT NULL,
    message text NOT NULL,
    evidence text,
    back_at timestamp with time zone
);


--
-- Name: node_faults_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

CREATE SEQUENCE public.node_faults_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: node_faults_id_seq; Type: SEQUENCE OWNED BY; Schema: public; Owner: -
--

ALTER SEQUENCE public.node_faults_id_seq OWNED BY public.node_faults.id;


--
-- Name: oarlock_version; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.oarlock_version (
    version_num character varying(32) NOT NULL
);


--
-- Name: objects; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.objects (
    uid text NOT NULL,
    job_key bigint NOT NULL,
    namespace text NOT NULL,
    suspend boolean NOT NULL
);


--
-- Name: passes; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.passes (
    hash text NOT NULL,
    kind text NOT NULL,
    token_hash text NOT NULL,
    expires_at timestamp with time zone NOT NULL
);


--
-- Name: pods; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.pods (
    id text NOT NULL,
    job_key bigint NOT NULL,
    first_attempt_id text NOT NULL,
    attempt_id text NOT NULL,
    index integer NOT NULL,
    ranks integer NOT NULL,
    gpus integer NOT NULL,
    node text,
    sight text,
    avoid json NOT NULL,
    waits_for json,
    address json,
    launched boolean NOT NULL,
    has_finished boolean NOT NULL,
    is_unreachable boolean NOT NULL,
    is_given_up boolean NOT NULL,
    heard_at timestamp with time zone,
    heard_since timestamp with time zone,
    silent_at timestamp with time zone,
    retired_at timestamp with time zone,
    stopping_since timestamp with time zone,
    removed_at timestamp with time zone,
    is_spare boolean DEFAULT false NOT NULL,
    created_at timestamp with time zone
);


--
-- Name: projects; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.projects (
    name text NOT NULL,
    settings json NOT NULL
);


--
-- Name: receipts; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.receipts (
    attempt_id text NOT NULL,
    pod integer NOT NULL,
    sequence bigint NOT NULL
);


--
-- Name: spans; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.spans (
    job_key bigint NOT NULL,
    name text NOT NULL,
    fold_id bigint NOT NULL,
    place integer NOT NULL,
    points integer NOT NULL,
    mean double precision NOT NULL,
    low_step bigint NOT NULL,
    low_time double precision NOT NULL,
    low double precision NOT NULL,
    high_step bigint NOT NULL,
    high_time double precision NOT NULL,
    high double precision NOT NULL
);


--
-- Name: stacks; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.stacks (
    attempt_id text NOT NULL,
    rank integer NOT NULL,
    request integer NOT NULL,
    text text NOT NULL
);


--
-- Name: sweeps; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.sweeps (
    key bigint NOT NULL,
    id text NOT NULL,
    name text NOT NULL,
    project text NOT NULL,
    owner text NOT NULL,
    submitted_digest text NOT NULL,
    phase text NOT NULL,
    idempotency_key text,
    metric text,
    mode text,
    held_uri text,
    reason text,
    message text,
    object_uid text,
    object_namespace text,
    spec json NOT NULL,
    rungs json NOT NULL,
    object_suspend boolean NOT NULL,
    created_at timestamp with time zone NOT NULL,
    ended_at timestamp with time zone
);


--
-- Name: sweeps_key_seq; Type: SEQUENCE; Schema: public; Owner: -
--

CREATE SEQUENCE public.sweeps_key_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: sweeps_key_seq; Type: SEQUENCE OWNED BY; Schema: public; Owner: -
--

ALTER SEQUENCE public.sweeps_key_seq OWNED BY public.sweeps.key;


--
-- Name: tokens; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.tokens (
    hash text NOT NULL,
    id text NOT NULL,
    owner text NOT NULL,
    note text NOT NULL,
    created_at timestamp with time zone NOT NULL,
    expires_at timestamp with time zone,
    made_with text,
    is_for_browser boolean DEFAULT false NOT NULL
);


--
-- Name: trials; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.trials (
    sweep_key bigint NOT NULL,
    number integer NOT NULL,
    "values" json NOT NULL,
    has_started boolean NOT NULL,
    job_key bigint,
    is_held boolean NOT NULL
);


--
-- Name: usage; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.usage (
    attempt_id text NOT NULL,
    job_id text NOT NULL,
    name text NOT NULL,
    project text NOT NULL,
    owner text NOT NULL,
    gpus integer NOT NULL,
    began_at timestamp with time zone NOT NULL,
    ended_at timestamp with time zone NOT NULL,
    useful_seconds double precision NOT NULL
);


--
-- Name: users; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.users (
    name text NOT NULL,
    is_admin boolean NOT NULL
);


--
-- Name: answers id; Type: DEFAULT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.answers ALTER COLUMN id SET DEFAULT nextval('public.answers_id_seq'::regclass);


--
-- Name: audit id; Type: DEFAULT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.audit ALTER COLUMN id SET DEFAULT nextval('public.audit_id_seq'::regclass);


--
-- Name: checkpoints id; Type: DEFAULT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.checkpoints ALTER COLUMN id SET DEFAULT nextval('public.checkpoints_id_seq'::regclass);


--
-- Name: events id; Type: DEFAULT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.events ALTER COLUMN id SET DEFAULT nextval('public.events_id_seq'::regclass);


--
-- Name: jobs key; Type: DEFAULT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.jobs ALTER COLUMN key SET DEFAULT nextval('public.jobs_key_seq'::regclass);


--
-- Name: logs id; Type: DEFAULT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.logs ALTER COLUMN id SET DEFAULT nextval('public.logs_id_seq'::regclass);


--
-- Name: metrics id; Type: DEFAULT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.metrics ALTER COLUMN id SET DEFAULT nextval('public.metrics_id_seq'::regclass);


--
-- Name: node_faults id; Type: DEFAULT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.node_faults ALTER COLUMN id SET DEFAULT nextval('public.node_faults_id_seq'::regclass);


--
-- Name: sweeps key; Type: DEFAULT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.sweeps ALTER COLUMN key SET DEFAULT nextval('public.sweeps_key_seq'::regclass);


--
-- Data for Name: analyses; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.analyses (job_key, attempt, sequence, step, content) FROM stdin;
\.


--
-- Data for Name: answers; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.answers (id, job_key, "time", attempt, step, prompts, answers) FROM stdin;
\.


--
-- Data for Name: attempts; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.attempts (id, job_key, number, plan, gpus, pods, nodes, pool, deadline, points, waiting_reason, waiting_since, reason, message, created_at, traceback, cause_time, first_step, last_step, saved_step, facts, first_seen_at, began_at, ended_at, removed_at, closed_at, is_listed, needs_sweep, stacks_request, stacks_wanted_until, stored_steps, memory_step, point_step) FROM stdin;
htf695xznq-1	1	1	{"version": 1, "attemptId": "htf695xznq-1", "jobId": "htf695xznq", "number": 1, "spec": {"name": "kept", "command": null, "task": "classification", "model": {"name": "mlp", "args": {"hidden": [4], "dropout": 0.0}, "pretrained": false}, "dataset": {"uri": "s3://release-0.2.0/images.tar.gz", "format": "auto", "train": null, "validation": null, "test": null, "exclude": [], "accept": [], "multiLabel": null, "labelFile": null, "columns": {"image": null, "label": null}, "holdOut": 0.1, "imageSize": null, "decodeSize": 256, "pixelRange": null, "maxUnreadable": 0.05}, "initFrom": null, "code": null, "image": null, "env": {}, "secrets": {}, "augment": {"crop": "auto", "flip": "auto", "shift": null, "minArea": null}, "gpus": 0, "ranks": 2, "nodes": null, "minNodes": null, "resources": {"cpu": null, "memory": null, "cache": null, "disk": null}, "syncInterval": 5, "sync": {"method": "average", "warmupSteps": 0, "withinPod": false, "bits": 32, "overlapSteps": 0, "scaleLr": false, "outerLr": null, "outerMomentum": null}, "shard": false, "checkpoint": {"every": "10m", "keepLast": null, "keepBest": null, "mode": "max"}, "evaluate": {"every": 1000}, "epochs": null, "steps": 1000000, "batchSize": 8, "microBatchSize": null, "optimizer": {"name": "adamw", "lr": 0.001, "momentum": 0.9, "weightDecay": 0.01, "nesterov": false, "clipNorm": null}, "schedule": {"name": "constant", "warmup": 0, "milestones": null, "factor": null}, "labelSmoothing": 0.0, "seed": 0, "precision": "auto", "compile": false, "maxRestarts": 3, "stallTimeout": "10m", "gracePeriod": "auto", "timeout": null, "project": "vision", "priority": 0, "suspend": false, "labels": {"release": "0.2.0"}, "nodeSelector": {}, "tolerations": []}, "placement": {"nodes": 1, "ranksPerNode": 2, "gpusPerNode": 0}, "project": {"gpus": 16, "maxPriority": null, "namespace": null, "serviceAccount": null, "storage": null, "storageSecret": null, "datasets": null, "claims": [], "secrets": [], "pullSecrets": [], "name": "vision"}, "getsKeys": false, "nodes": [], "pool": null, "cacheBytes": null, "storage": "s3://release-0.2.0/postgresql/projects/vision/jobs/htf695xznq/attempt-1", "indexStorage": "s3://release-0.2.0/postgresql/projects/vision/indexes", "pin": null, "resumeFrom": [], "takesMemoryPoints": true, "lastSnapshot": 0, "earlierStorage": [], "isCopy": false, "code": null, "initFrom": null, "rungs": [], "stopAt": null}	0	1	[]	\N	\N	117	Preparing	2027-01-02 10:27:20.066099+00	Suspended	Suspended by admin. To go on: oarlock resume htf695xznq	2027-01-02 10:27:19.605788+00	\N	2027-01-02 10:27:26.444895+00	0	765	765	{"stepsPerEpoch": 5, "weightBytes": 824, "flopsPerToken": null, "peakFlops": null, "answersEnd": true, "cache": {"room": 21474836480, "stored": 5517, "decoded": 190623, "isResident": true}, "decodeSize": null, "chance": {"train": {"metric": "accuracy", "accuracy": 0.5135135135135135, "loss": 0.6927819059876479}, "val": {"metric": "accuracy", "accuracy": 0.6666666666666666, "loss": 0.6365141682948128}}, "hasOwnOptimizer": false, "taskDefaults": {"checkpoint.metric": "val/accuracy"}, "script": {"dataBytes": 0, "dataFolder": "", "notFinite": [], "silentSeconds": 0.0, "silentAt": "", "withheld": [], "areRanksApart": false, "savedAt": null}, "scored": null}	2027-01-02 10:27:19.797735+00	2027-01-02 10:27:24.379799+00	2027-01-02 10:27:26.444957+00	2027-01-02 10:27:27.389333+00	2027-01-02 10:27:27.473595+00	t	f	0	\N	[]	\N	496
\.


--
-- Data for Name: audit; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.audit (id, "time", "user", action, project, subject, detail) FROM stdin;
1	2027-01-02 10:27:19.339051+00	admin	project.add	vision	vision	{"gpus": 16}
2	2027-01-02 10:27:19.379758+00	admin	user.add	\N	viewer	
3	2027-01-02 10:27:19.387699+00	admin	member.set	vision	viewer	viewer
4	2027-01-02 10:27:19.481315+00	admin	job.submit	vision	htf695xznq	kept
5	2027-01-02 10:27:26.443269+00	admin	job.suspend	vision	htf695xznq	
6	2027-01-02 10:27:27.59406+00	admin	token.add	\N	64c9a9acf899	
\.


--
-- Data for Name: checkpoints; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.checkpoints (attempt, step, uri, size, is_final, is_finite, is_dropped, needs_erasing, id, job_key, "time", is_set_aside, is_only_best, ending) FROM stdin;
1	765	s3://release-0.2.0/postgresql/projects/vision/jobs/htf695xznq/attempt-1/checkpoints/step-000000765	37808	f	t	f	f	1	1	2027-01-02 10:27:26.604907+00	f	f	\N
\.


--
-- Data for Name: cluster; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.cluster (id, capacity, seen_at) FROM stdin;
1	{"nodes": [{"name": "local", "gpus": 0, "taken": 0, "unhealthy": 0, "allocatable": {"cpuMillis": null, "memoryBytes": null, "diskBytes": null}, "requested": {"cpuMillis": null, "memoryBytes": null, "diskBytes": null}, "isReady": true, "isDown": false, "labels": {}, "taints": [], "gpuTaints": []}], "cpuNodes": [], "pools": [], "podRules": null, "maxAttempts": 4, "isLocal": true}	2027-01-02 10:27:27.480128+00
\.


--
-- Data for Name: endings; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.endings (id, job, told, tries, due_at) FROM stdin;
\.


--
-- Data for Name: events; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.events (attempt, reason, message, id, job_key, "time") FROM stdin;
\N	Submitted	Submitted by admin.	1	1	2027-01-02 10:27:19.479258+00
1	Launching	Launching 2 ranks in 1 pod, on the CPU.	2	1	2027-01-02 10:27:19.597125+00
1	Preparing	The pods are getting the code and the data ready.	3	1	2027-01-02 10:27:20.065979+00
1	Running	Training for 1,000,000 steps.	4	1	2027-01-02 10:27:25.161881+00
1	Suspended	Suspended by admin. To go on: oarlock resume htf695xznq	5	1	2027-01-02 10:27:26.448498+00
\.


--
-- Data for Name: identities; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.identities ("user", issuer, subject, groups, roles, is_admin, refresh_token, version, confirmed_at, check_at, valid_until, refusal) FROM stdin;
\.


--
-- Data for Name: invitations; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.invitations (hash, "user", expires_at) FROM stdin;
70fc886b15012b51f0b36915bd6423dccdf9369c7f38a21edeab4af226cc7778	viewer	2027-01-09 10:27:19.399447+00
\.


--
-- Data for Name: items; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.items (project, key, version, used_at, transferred_at, is_pushed, is_removed, removing_until) FROM stdin;
			2027-01-02 10:27:18.097184+00	\N	f	f	\N
vision	indexes of s3://release-0.2.0/images.tar.gz	be4a6a8efa6bee67	2027-01-02 10:27:19.470456+00	\N	f	f	\N
vision	jobs/htf695xznq/step-765	6189444ebe3d1337	\N	2027-01-02 10:27:27.737878+00	f	f	\N
\.


--
-- Data for Name: jobs; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.jobs (key, id, name, project, owner, idempotency_key, spec, submitted_digest, demand, passed_at, run_seconds, log_bytes, dataset_pin, source_uri, held_uri, phase, reason, message, step, total_steps, samples_per_second, eta_seconds, latest_metrics, unfolded_points, folded_id, leakage, findings, reviewed_at, failures, setbacks, resume_limit, restart_at, created_at, ended_at, deleted_at, purge, furthest_point_step, tokens_per_second, peak_flops_share, rungs, rung_scores, stop_at, rerun_of, sweep_id, trial, inherited_storage, finished_seconds) FROM stdin;
1	htf695xznq	kept	vision	admin	2f49e8053edc476a9d36c406ee9ac721	{"name": "kept", "command": null, "task": "classification", "model": {"name": "mlp", "args": {"hidden": [4], "dropout": 0.0}, "pretrained": false}, "dataset": {"uri": "s3://release-0.2.0/images.tar.gz", "format": "auto", "train": null, "validation": null, "test": null, "exclude": [], "accept": [], "multiLabel": null, "labelFile": null, "columns": {"image": null, "label": null}, "holdOut": 0.1, "imageSize": null, "decodeSize": 256, "pixelRange": null, "maxUnreadable": 0.05}, "initFrom": null, "code": null, "image": null, "env": {}, "secrets": {}, "augment": {"crop": "auto", "flip": "auto", "shift": null, "minArea": null}, "gpus": 0, "ranks": 2, "nodes": null, "minNodes": null, "resources": {"cpu": null, "memory": null, "cache": null, "disk": null}, "syncInterval": 5, "sync": {"method": "average", "warmupSteps": 0, "withinPod": false, "bits": 32, "overlapSteps": 0, "scaleLr": false, "outerLr": null, "outerMomentum": null}, "shard": false, "checkpoint": {"every": "10m", "keepLast": null, "keepBest": null, "metric": "val/accuracy", "mode": "max"}, "evaluate": {"every": 1000}, "epochs": null, "steps": 1000000, "batchSize": 8, "microBatchSize": null, "optimizer": {"name": "adamw", "lr": 0.001, "momentum": 0.9, "weightDecay": 0.01, "nesterov": false, "clipNorm": null}, "schedule": {"name": "constant", "warmup": 0, "milestones": null, "factor": null}, "labelSmoothing": 0.0, "seed": 0, "precision": "auto", "compile": false, "maxRestarts": 3, "stallTimeout": "10m", "gracePeriod": "auto", "timeout": null, "project": "vision", "priority": 0, "suspend": false, "labels": {"release": "0.2.0"}, "nodeSelector": {}, "tolerations": []}	bce1c9a9d212096a4f166494f97d7d04e9dabcedb247766362f456137a247861	{"ranks": 2, "gpus": 0, "nodes": null, "minNodes": null, "priority": 0, "isPreemptible": true, "nodeSelector": {}, "tolerations": [], "cpu": null, "memory": null, "disk": null, "cache": null, "namespace": null, "hasRun": true, "stepsAside": false}	\N	0	2654	{"fingerprint": "2cc8548bfbffbe3748366cbe0d5a1eb0", "asOf": null, "profile": {"height": 4, "width": 4, "isUniform": true, "mean": [0.504, 0.4965, 0.4966], "std": [0.2918, 0.287, 0.2946], "storedBytes": 119, "decodedBytes": 48, "aspect": 1.0, "widestAspect": 1.0, "pixelRange": "type"}, "heritage": {"preprocessing": null, "alphabet": [], "rescalesInput": false}, "modelRevision": null}	\N	\N	Suspended	Suspended	Suspended by admin. To go on: oarlock resume htf695xznq	765	1000000	2597.192210870319	\N	{"train/loss": [760, 0.09868047751385618], "train/accuracy": [760, 0.972972972972973], "train/lr": [760, 0.001]}	117	0	\N	[]	2027-01-02 10:27:27.45826+00	0	0	\N	\N	2027-01-02 10:27:19.473667+00	2027-01-02 10:27:27.473591+00	\N	f	0	\N	\N	[]	[]	\N	\N	\N	\N	[]	0
\.


--
-- Data for Name: labels; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.labels (job_key, name, value) FROM stdin;
1	release	0.2.0
\.


--
-- Data for Name: ledgers; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.ledgers (attempt_id, rank, node, totals, at_last_step, marks) FROM stdin;
htf695xznq-1	0	vm	{"data": 0.6626559169963002, "compute": 0.9322205249918625, "sync": 0.5753047280122701, "checkpoint": 0.05478903800030821, "steps": 765, "tokens": 0, "fetch": 0.0009040910044859629, "decode": 0.03860899298888398}	{"data": 0.6626559169963002, "compute": 0.9322205249918625, "sync": 0.5753047280122701, "checkpoint": 0.05478903800030821, "steps": 765, "tokens": 0, "fetch": 0.0009040910044859629, "decode": 0.03860899298888398}	[{}, {}]
htf695xznq-1	1	vm	{"data": 0.6750540330831427, "compute": 0.892750847942807, "sync": 0.6077261559730687, "checkpoint": 0.0508595380015322, "steps": 765, "tokens": 0, "fetch": 0.0008480700162181165, "decode": 0.042021189983643126}	{"data": 0.6750540330831427, "compute": 0.892750847942807, "sync": 0.6077261559730687, "checkpoint": 0.0508595380015322, "steps": 765, "tokens": 0, "fetch": 0.0008480700162181165, "decode": 0.042021189983643126}	[{}, {}]
\.


--
-- Data for Name: logs; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.logs (attempt, pod, rank, text, id, job_key, "time") FROM stdin;
1	0	0	Devices: CPU, 1 thread a rank; 2 ranks in 1 pod; precision fp32; torch 2.14.1+cu130.	1	1	2027-01-02 10:27:24.052176+00
1	0	0	Index: 2cc8548bfbffbe3748366cbe0d5a1eb0, built in 0.2s.	2	1	2027-01-02 10:27:24.21948+00
1	0	0	Images: folders; 2 classes; the model sees 3x4x4.	3	1	2027-01-02 10:27:24.261646+00
1	0	0	Dataset: 37 training and 3 validation samples.	4	1	2027-01-02 10:27:24.271176+00
1	0	0	Labels come from the folders' names. Splits come from `dataset.holdOut`.	5	1	2027-01-02 10:27:24.271289+00
1	0	0	There is no validation split, so about 10% is held out: 3 samples.	6	1	2027-01-02 10:27:24.271314+00
1	0	0	Augmentation: none. Nothing is added by default, since the classes may be digits or letters.	7	1	2027-01-02 10:27:24.271334+00
1	0	0	Cache: 21.5 GB for about 5.52 kB as stored and 191 kB decoded: all of it fits.	8	1	2027-01-02 10:27:24.271357+00
1	0	0	Loading: 1 worker a rank, each with up to 16 requests at once; the images then stay on the device.	9	1	2027-01-02 10:27:24.271377+00
1	0	0	Model: mlp, 206 parameters; weights are averaged every 5 steps.	10	1	2027-01-02 10:27:24.376148+00
1	0	0	Recipe: 1,000,000 steps of 8 samples (5 an epoch), adamw at 0.001, constant after 0 warm-up steps.	11	1	2027-01-02 10:27:24.376276+00
1	0	0	step 239/1,000,000  train/loss 0.5217  train/accuracy 78.38%  train/lr 0.001  1,799 samples/s  1h 08m left	12	1	2027-01-02 10:27:25.382542+00
1	0	\N	Pod 0 was told to stop, and has 2m 00s to save, or up to 1h 00m while its save advances.	13	1	2027-01-02 10:27:26.558539+00
1	0	0	step 765/1,000,000  train/loss 0.09868  train/accuracy 97.30%  train/lr 0.001  2,597 samples/s  47m 27s left	14	1	2027-01-02 10:27:26.612214+00
1	0	\N	Pod 0 was told to stop, and the job saved step 765.	15	1	2027-01-02 10:27:26.675922+00
\.


--
-- Data for Name: members; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.members ("user", project, role) FROM stdin;
viewer	vision	viewer
\.


--
-- Data for Name: metrics; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.metrics (attempt, name, step, value, id, job_key, "time") FROM stdin;
1	train/loss	1	0.6797106266021729	1	1	2027-01-02 10:27:24.390128+00
1	train/accuracy	1	0.625	2	1	2027-01-02 10:27:24.390128+00
1	train/lr	1	0.001	3	1	2027-01-02 10:27:24.390128+00
1	train/loss	20	0.745414252792086	4	1	2027-01-02 10:27:24.446673+00
1	train/accuracy	20	0.4785714285714286	5	1	2027-01-02 10:27:24.446673+00
1	train/lr	20	0.001	6	1	2027-01-02 10:27:24.446673+00
1	train/loss	40	0.7232338834453274	7	1	2027-01-02 10:27:24.494921+00
1	train/accuracy	40	0.4864864864864865	8	1	2027-01-02 10:27:24.494921+00
1	train/lr	40	0.001	9	1	2027-01-02 10:27:24.494921+00
1	train/loss	60	0.7062190899977813	10	1	2027-01-02 10:27:24.536168+00
1	train/accuracy	60	0.4864864864864865	11	1	2027-01-02 10:27:24.536168+00
1	train/lr	60	0.001	12	1	2027-01-02 10:27:24.536168+00
1	train/loss	80	0.6881367004400974	13	1	2027-01-02 10:27:24.59905+00
1	train/accuracy	80	0.4864864864864865	14	1	2027-01-02 10:27:24.59905+00
1	train/lr	80	0.001	15	1	2027-01-02 10:27:24.59905+00
1	train/loss	100	0.669478896904636	16	1	2027-01-02 10:27:24.680199+00
1	train/accuracy	100	0.5135135135135135	17	1	2027-01-02 10:27:24.680199+00
1	train/lr	100	0.001	18	1	2027-01-02 10:27:24.680199+00
1	train/loss	120	0.6492880349223679	19	1	2027-01-02 10:27:24.786088+00
1	train/accuracy	120	0.5675675675675675	20	1	2027-01-02 10:27:24.786088+00
1	train/lr	120	0.001	21	1	2027-01-02 10:27:24.786088+00
1	train/loss	140	0.627169253455626	22	1	2027-01-02 10:27:24.903736+00
1	train/accuracy	140	0.5743243243243243	23	1	2027-01-02 10:27:24.903736+00
1	train/lr	140	0.001	24	1	2027-01-02 10:27:24.903736+00
1	train/loss	160	0.6030387805925833	25	1	2027-01-02 10:27:24.99887+00
1	train/accuracy	160	0.6013513513513513	26	1	2027-01-02 10:27:24.99887+00
1	train/lr	160	0.001	27	1	2027-01-02 10:27:24.99887+00
1	train/loss	180	0.5776208163918676	28	1	2027-01-02 10:27:25.079062+00
1	train/accuracy	180	0.6486486486486487	29	1	2027-01-02 10:27:25.079062+00
1	train/lr	180	0.001	30	1	2027-01-02 10:27:25.079062+00
1	train/loss	200	0.5505422780642638	31	1	2027-01-02 10:27:25.213683+00
1	train/accuracy	200	0.6891891891891891	32	1	2027-01-02 10:27:25.213683+00
1	train/lr	200	0.001	33	1	2027-01-02 10:27:25.213683+00
1	train/loss	220	0.5216674937589748	34	1	2027-01-02 10:27:25.303825+00
1	train/accuracy	220	0.7837837837837838	35	1	2027-01-02 10:27:25.303825+00
1	train/lr	220	0.001	36	1	2027-01-02 10:27:25.303825+00
1	train/loss	240	0.4918427096830832	37	1	2027-01-02 10:27:25.389128+00
1	train/accuracy	240	0.8378378378378378	38	1	2027-01-02 10:27:25.389128+00
1	train/lr	240	0.001	39	1	2027-01-02 10:27:25.389128+00
1	train/loss	260	0.4614649656656626	40	1	2027-01-02 10:27:25.421859+00
1	train/accuracy	260	0.8378378378378378	41	1	2027-01-02 10:27:25.421859+00
1	train/lr	260	0.001	42	1	2027-01-02 10:27:25.421859+00
1	train/loss	280	0.4317204875720514	43	1	2027-01-02 10:27:25.459051+00
1	train/accuracy	280	0.8378378378378378	44	1	2027-01-02 10:27:25.459051+00
1	train/lr	280	0.001	45	1	2027-01-02 10:27:25.459051+00
1	train/loss	300	0.40254272238628286	46	1	2027-01-02 10:27:25.512807+00
1	train/accuracy	300	0.9121621621621622	47	1	2027-01-02 10:27:25.512807+00
1	train/lr	300	0.001	48	1	2027-01-02 10:27:25.512807+00
1	train/loss	320	0.3729525872984448	49	1	2027-01-02 10:27:25.543883+00
1	train/accuracy	320	0.918918918918919	50	1	2027-01-02 10:27:25.543883+00
1	train/lr	320	0.001	51	1	2027-01-02 10:27:25.543883+00
1	train/loss	340	0.3444442833597596	52	1	2027-01-02 10:27:25.588044+00
1	train/accuracy	340	0.9391891891891891	53	1	2027-01-02 10:27:25.588044+00
1	train/lr	340	0.001	54	1	2027-01-02 10:27:25.588044+00
1	train/loss	360	0.3174005777046487	55	1	2027-01-02 10:27:25.622156+00
1	train/accuracy	360	0.9662162162162162	56	1	2027-01-02 10:27:25.622156+00
1	train/lr	360	0.001	57	1	2027-01-02 10:27:25.622156+00
1	train/loss	380	0.2929048646946211	58	1	2027-01-02 10:27:25.677297+00
1	train/accuracy	380	0.972972972972973	59	1	2027-01-02 10:27:25.677297+00
1	train/lr	380	0.001	60	1	2027-01-02 10:27:25.677297+00
1	train/loss	400	0.2705144455304017	61	1	2027-01-02 10:27:25.741117+00
1	train/accuracy	400	0.972972972972973	62	1	2027-01-02 10:27:25.741117+00
1	train/lr	400	0.001	63	1	2027-01-02 10:27:25.741117+00
1	train/loss	420	0.24948185360109484	64	1	2027-01-02 10:27:25.784831+00
1	train/accuracy	420	0.972972972972973	65	1	2027-01-02 10:27:25.784831+00
1	train/lr	420	0.001	66	1	2027-01-02 10:27:25.784831+00
1	train/loss	440	0.23070181563899322	67	1	2027-01-02 10:27:25.828617+00
1	train/accuracy	440	0.972972972972973	68	1	2027-01-02 10:27:25.828617+00
1	train/lr	440	0.001	69	1	2027-01-02 10:27:25.828617+00
1	train/loss	460	0.21365333972750483	70	1	2027-01-02 10:27:25.87607+00
1	train/accuracy	460	0.972972972972973	71	1	2027-01-02 10:27:25.87607+00
1	train/lr	460	0.001	72	1	2027-01-02 10:27:25.87607+00
1	train/loss	480	0.19845941602378278	73	1	2027-01-02 10:27:25.919202+00
1	train/accuracy	480	0.972972972972973	74	1	2027-01-02 10:27:25.919202+00
1	train/lr	480	0.001	75	1	2027-01-02 10:27:25.919202+00
1	train/loss	500	0.18498682804607056	76	1	2027-01-02 10:27:25.980377+00
1	train/accuracy	500	0.972972972972973	77	1	2027-01-02 10:27:25.980377+00
1	train/lr	500	0.001	78	1	2027-01-02 10:27:25.980377+00
1	train/loss	520	0.17295987159013748	79	1	2027-01-02 10:27:26.010151+00
1	train/accuracy	520	0.972972972972973	80	1	2027-01-02 10:27:26.010151+00
1	train/lr	520	0.001	81	1	2027-01-02 10:27:26.010151+00
1	train/loss	540	0.1620990738675401	82	1	2027-01-02 10:27:26.056562+00
1	train/accuracy	540	0.972972972972973	83	1	2027-01-02 10:27:26.056562+00
1	train/lr	540	0.001	84	1	2027-01-02 10:27:26.056562+00
1	train/loss	560	0.15259769780410304	85	1	2027-01-02 10:27:26.096214+00
1	train/accuracy	560	0.972972972972973	86	1	2027-01-02 10:27:26.096214+00
1	train/lr	560	0.001	87	1	2027-01-02 10:27:26.096214+00
1	train/loss	580	0.14415771640031724	88	1	2027-01-02 10:27:26.136298+00
1	train/accuracy	580	0.972972972972973	89	1	2027-01-02 10:27:26.136298+00
1	train/lr	580	0.001	90	1	2027-01-02 10:27:26.136298+00
1	train/loss	600	0.13670777781186877	91	1	2027-01-02 10:27:26.172131+00
1	train/accuracy	600	0.972972972972973	92	1	2027-01-02 10:27:26.172131+00
1	train/lr	600	0.001	93	1	2027-01-02 10:27:26.172131+00
1	train/loss	620	0.1299641242099775	94	1	2027-01-02 10:27:26.234729+00
1	train/accuracy	620	0.972972972972973	95	1	2027-01-02 10:27:26.234729+00
1	train/lr	620	0.001	96	1	2027-01-02 10:27:26.234729+00
1	train/loss	640	0.12414180396779163	97	1	2027-01-02 10:27:26.275602+00
1	train/accuracy	640	0.972972972972973	98	1	2027-01-02 10:27:26.275602+00
1	train/lr	640	0.001	99	1	2027-01-02 10:27:26.275602+00
1	train/loss	660	0.11877821154288344	100	1	2027-01-02 10:27:26.303375+00
1	train/accuracy	660	0.972972972972973	101	1	2027-01-02 10:27:26.303375+00
1	train/lr	660	0.001	102	1	2027-01-02 10:27:26.303375+00
1	train/loss	680	0.11387743372973558	103	1	2027-01-02 10:27:26.358242+00
1	train/accuracy	680	0.972972972972973	104	1	2027-01-02 10:27:26.358242+00
1	train/lr	680	0.001	105	1	2027-01-02 10:27:26.358242+00
1	train/loss	700	0.1095121485760083	106	1	2027-01-02 10:27:26.396381+00
1	train/accuracy	700	0.972972972972973	107	1	2027-01-02 10:27:26.396381+00
1	train/lr	700	0.001	108	1	2027-01-02 10:27:26.396381+00
1	train/loss	720	0.10552449922102529	109	1	2027-01-02 10:27:26.447051+00
1	train/accuracy	720	0.972972972972973	110	1	2027-01-02 10:27:26.447051+00
1	train/lr	720	0.001	111	1	2027-01-02 10:27:26.447051+00
1	train/loss	740	0.10191715604348763	112	1	2027-01-02 10:27:26.505891+00
1	train/accuracy	740	0.972972972972973	113	1	2027-01-02 10:27:26.505891+00
1	train/lr	740	0.001	114	1	2027-01-02 10:27:26.505891+00
1	train/loss	760	0.09868047751385618	115	1	2027-01-02 10:27:26.548117+00
1	train/accuracy	760	0.972972972972973	116	1	2027-01-02 10:27:26.548117+00
1	train/lr	760	0.001	117	1	2027-01-02 10:27:26.548117+00
\.


--
-- Data for Name: node_faults; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.node_faults (id, node, "time", job_id, project, owner, reason, message, evidence, back_at) FROM stdin;
\.


--
-- Data for Name: oarlock_version; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.oarlock_version (version_num) FROM stdin;
0014
\.


--
-- Data for Name: objects; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.objects (uid, job_key, namespace, suspend) FROM stdin;
\.


--
-- Data for Name: passes; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.passes (hash, kind, token_hash, expires_at) FROM stdin;
7d28693b8baf7495753e0b0930ccfb3b1503d0cde378c9de6da3e754a4e5406f	link	c27dc09ecddd871ea7d1028c91a83083cf1f826925cd4f9d3671b9e644ed039a	2027-01-02 22:27:19.248783+00
\.


--
-- Data for Name: pods; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.pods (id, job_key, first_attempt_id, attempt_id, index, ranks, gpus, node, sight, avoid, waits_for, address, launched, has_finished, is_unreachable, is_given_up, heard_at, heard_since, silent_at, retired_at, stopping_since, removed_at, is_spare, created_at) FROM stdin;
htf695xznq-1-0	1	htf695xznq-1	htf695xznq-1	0	2	0	\N	running	[]	\N	{"ip": "127.0.0.1", "host": "127.0.0.1", "pingPort": 39421, "masterPort": 43555, "supervisorPort": 52255}	t	f	f	f	2027-01-02 10:27:23.782989+00	2027-01-02 10:27:20.563653+00	2027-01-02 10:27:38.782989+00	2027-01-02 10:27:26.448465+00	2027-01-02 10:27:27.181543+00	2027-01-02 10:27:27.389333+00	f	2027-01-02 10:27:19.607691+00
\.


--
-- Data for Name: projects; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.projects (name, settings) FROM stdin;
default	{}
vision	{"gpus": 16}
\.


--
-- Data for Name: receipts; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.receipts (attempt_id, pod, sequence) FROM stdin;
\.


--
-- Data for Name: spans; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.spans (job_key, name, fold_id, place, points, mean, low_step, low_time, low, high_step, high_time, high) FROM stdin;
\.


--
-- Data for Name: stacks; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.stacks (attempt_id, rank, request, text) FROM stdin;
\.


--
-- Data for Name: sweeps; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.sweeps (key, id, name, project, owner, submitted_digest, phase, idempotency_key, metric, mode, held_uri, reason, message, object_uid, object_namespace, spec, rungs, object_suspend, created_at, ended_at) FROM stdin;
\.


--
-- Data for Name: tokens; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.tokens (hash, id, owner, note, created_at, expires_at, made_with, is_for_browser) FROM stdin;
c27dc09ecddd871ea7d1028c91a83083cf1f826925cd4f9d3671b9e644ed039a	first	admin	OARLOCK_ADMIN_TOKEN	2027-01-02 10:27:18.124713+00	\N	\N	f
4ebea7cca63b495360cb6d429bb5ac8f05b9e5348f88c2c37f94ab518f492b04	64c9a9acf899	admin		2027-01-02 10:27:27.593579+00	2027-04-02 10:27:27.593579+00	first	f
\.


--
-- Data for Name: trials; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.trials (sweep_key, number, "values", has_started, job_key, is_held) FROM stdin;
\.


--
-- Data for Name: usage; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.usage (attempt_id, job_id, name, project, owner, gpus, began_at, ended_at, useful_seconds) FROM stdin;
\.


--
-- Data for Name: users; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.users (name, is_admin) FROM stdin;
admin	t
viewer	f
\.


--
-- Name: answers_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.answers_id_seq', 1, false);


--
-- Name: audit_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.audit_id_seq', 6, true);


--
-- Name: checkpoints_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.checkpoints_id_seq', 1, true);


--
-- Name: events_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.events_id_seq', 5, true);


--
-- Name: jobs_key_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.jobs_key_seq', 1, true);


--
-- Name: logs_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.logs_id_seq', 15, true);


--
-- Name: metrics_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.metrics_id_seq', 117, true);


--
-- Name: node_faults_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.node_faults_id_seq', 1, false);


--
-- Name: sweeps_key_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.sweeps_key_seq', 1, false);


--
-- Name: oarlock_version oarlock_version_pkc; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.oarlock_version
    ADD CONSTRAINT oarlock_version_pkc PRIMARY KEY (version_num);


--
-- Name: analyses pk_analyses; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.analyses
    ADD CONSTRAINT pk_analyses PRIMARY KEY (job_key);


--
-- Name: answers pk_answers; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.answers
    ADD CONSTRAINT pk_answers PRIMARY KEY (id);


--
-- Name: attempts pk_attempts; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.attempts
    ADD CONSTRAINT pk_attempts PRIMARY KEY (id);


--
-- Name: audit pk_audit; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.audit
    ADD CONSTRAINT pk_audit PRIMARY KEY (id);


--
-- Name: checkpoints pk_checkpoints; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.checkpoints
    ADD CONSTRAINT pk_checkpoints PRIMARY KEY (id);


--
-- Name: cluster pk_cluster; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.cluster
    ADD CONSTRAINT pk_cluster PRIMARY KEY (id);


--
-- Name: endings pk_endings; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.endings
    ADD CONSTRAINT pk_endings PRIMARY KEY (id);


--
-- Name: events pk_events; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.events
    ADD CONSTRAINT pk_events PRIMARY KEY (id);


--
-- Name: identities pk_identities; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.identities
    ADD CONSTRAINT pk_identities PRIMARY KEY ("user");


--
-- Name: invitations pk_invitations; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.invitations
    ADD CONSTRAINT pk_invitations PRIMARY KEY (hash);


--
-- Name: items pk_items; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.items
    ADD CONSTRAINT pk_items PRIMARY KEY (project, key);


--
-- Name: jobs pk_jobs; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT pk_jobs PRIMARY KEY (key);


--
-- Name: labels pk_labels; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.labels
    ADD CONSTRAINT pk_labels PRIMARY KEY (job_key, name);


--
-- Name: ledgers pk_ledgers; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.ledgers
    ADD CONSTRAINT pk_ledgers PRIMARY KEY (attempt_id, rank);


--
-- Name: logs pk_logs; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.logs
    ADD CONSTRAINT pk_logs PRIMARY KEY (id);


--
-- Name: members pk_members; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.members
    ADD CONSTRAINT pk_members PRIMARY KEY ("user", project);


--
-- Name: metrics pk_metrics; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.metrics
    ADD CONSTRAINT pk_metrics PRIMARY KEY (id);


--
-- Name: node_faults pk_node_faults; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.node_faults
    ADD CONSTRAINT pk_node_faults PRIMARY KEY (id);


--
-- Name: objects pk_objects; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.objects
    ADD CONSTRAINT pk_objects PRIMARY KEY (uid);


--
-- Name: passes pk_passes; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.passes
    ADD CONSTRAINT pk_passes PRIMARY KEY (hash);


--
-- Name: pods pk_pods; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.pods
    ADD CONSTRAINT pk_pods PRIMARY KEY (id);


--
-- Name: projects pk_projects; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.projects
    ADD CONSTRAINT pk_projects PRIMARY KEY (name);


--
-- Name: receipts pk_receipts; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.receipts
    ADD CONSTRAINT pk_receipts PRIMARY KEY (attempt_id, pod, sequence);


--
-- Name: spans pk_spans; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.spans
    ADD CONSTRAINT pk_spans PRIMARY KEY (job_key, name, fold_id, place);


--
-- Name: stacks pk_stacks; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.stacks
    ADD CONSTRAINT pk_stacks PRIMARY KEY (attempt_id, rank);


--
-- Name: sweeps pk_sweeps; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.sweeps
    ADD CONSTRAINT pk_sweeps PRIMARY KEY (key);


--
-- Name: tokens pk_tokens; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT pk_tokens PRIMARY KEY (hash);


--
-- Name: trials pk_trials; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.trials
    ADD CONSTRAINT pk_trials PRIMARY KEY (sweep_key, number);


--
-- Name: usage pk_usage; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.usage
    ADD CONSTRAINT pk_usage PRIMARY KEY (attempt_id);


--
-- Name: users pk_users; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.users
    ADD CONSTRAINT pk_users PRIMARY KEY (name);


--
-- Name: answers uq_answers_job_key_step; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.answers
    ADD CONSTRAINT uq_answers_job_key_step UNIQUE (job_key, step);


--
-- Name: attempts uq_attempts_job_key_number; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.attempts
    ADD CONSTRAINT uq_attempts_job_key_number UNIQUE (job_key, number);


--
-- Name: checkpoints uq_checkpoints_job_key_attempt_step; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.checkpoints
    ADD CONSTRAINT uq_checkpoints_job_key_attempt_step UNIQUE (job_key, attempt, step);


--
-- Name: identities uq_identities_issuer_subject; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.identities
    ADD CONSTRAINT uq_identities_issuer_subject UNIQUE (issuer, subject);


--
-- Name: jobs uq_jobs_id; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT uq_jobs_id UNIQUE (id);


--
-- Name: jobs uq_jobs_owner_idempotency_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT uq_jobs_owner_idempotency_key UNIQUE (owner, idempotency_key);


--
-- Name: sweeps uq_sweeps_id; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.sweeps
    ADD CONSTRAINT uq_sweeps_id UNIQUE (id);


--
-- Name: sweeps uq_sweeps_object_uid; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.sweeps
    ADD CONSTRAINT uq_sweeps_object_uid UNIQUE (object_uid);


--
-- Name: sweeps uq_sweeps_owner_idempotency_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.sweeps
    ADD CONSTRAINT uq_sweeps_owner_idempotency_key UNIQUE (owner, idempotency_key);


--
-- Name: tokens uq_tokens_id; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT uq_tokens_id UNIQUE (id);


--
-- Name: trials uq_trials_job_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.trials
    ADD CONSTRAINT uq_trials_job_key UNIQUE (job_key);


--
-- Name: ix_attempts_closed_at; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_attempts_closed_at ON public.attempts USING btree (closed_at);


--
-- Name: ix_attempts_needs_sweep; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_attempts_needs_sweep ON public.attempts USING btree (needs_sweep);


--
-- Name: ix_audit_project_id; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_audit_project_id ON public.audit USING btree (project, id);


--
-- Name: ix_audit_user_id; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_audit_user_id ON public.audit USING btree ("user", id);


--
-- Name: ix_checkpoints_needs_erasing; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_checkpoints_needs_erasing ON public.checkpoints USING btree (needs_erasing);


--
-- Name: ix_events_job_key_id; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_events_job_key_id ON public.events USING btree (job_key, id);


--
-- Name: ix_jobs_deleted_at; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_jobs_deleted_at ON public.jobs USING btree (deleted_at);


--
-- Name: ix_jobs_held_uri; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_jobs_held_uri ON public.jobs USING btree (held_uri);


--
-- Name: ix_jobs_name; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_jobs_name ON public.jobs USING btree (name);


--
-- Name: ix_jobs_phase; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_jobs_phase ON public.jobs USING btree (phase);


--
-- Name: ix_jobs_project_key; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_jobs_project_key ON public.jobs USING btree (project, key);


--
-- Name: ix_jobs_rerun_of; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_jobs_rerun_of ON public.jobs USING btree (rerun_of);


--
-- Name: ix_jobs_source_uri; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_jobs_source_uri ON public.jobs USING btree (source_uri);


--
-- Name: ix_jobs_sweep_id; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_jobs_sweep_id ON public.jobs USING btree (sweep_id);


--
-- Name: ix_labels_name_value; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_labels_name_value ON public.labels USING btree (name, value);


--
-- Name: ix_logs_job_key_id; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_logs_job_key_id ON public.logs USING btree (job_key, id);


--
-- Name: ix_metrics_job_key_id; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_metrics_job_key_id ON public.metrics USING btree (job_key, id);


--
-- Name: ix_metrics_job_key_name_step; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_metrics_job_key_name_step ON public.metrics USING btree (job_key, name, step);


--
-- Name: ix_node_faults_time; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_node_faults_time ON public.node_faults USING btree ("time");


--
-- Name: ix_objects_job_key; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_objects_job_key ON public.objects USING btree (job_key);


--
-- Name: ix_pods_attempt_id; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_pods_attempt_id ON public.pods USING btree (attempt_id);


--
-- Name: ix_pods_job_key; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_pods_job_key ON public.pods USING btree (job_key);


--
-- Name: ix_pods_removed_at; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_pods_removed_at ON public.pods USING btree (removed_at);


--
-- Name: ix_sweeps_phase; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_sweeps_phase ON public.sweeps USING btree (phase);


--
-- Name: ix_tokens_owner; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_tokens_owner ON public.tokens USING btree (owner);


--
-- Name: ix_usage_ended_at; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_usage_ended_at ON public.usage USING btree (ended_at);


--
-- Name: analyses fk_analyses_job_key; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.analyses
    ADD CONSTRAINT fk_analyses_job_key FOREIGN KEY (job_key) REFERENCES public.jobs(key) ON DELETE CASCADE;


--
-- Name: answers fk_answers_job_key; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.answers
    ADD CONSTRAINT fk_answers_job_key FOREIGN KEY (job_key) REFERENCES public.jobs(key) ON DELETE CASCADE;


--
-- Name: attempts fk_attempts_job_key; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.attempts
    ADD CONSTRAINT fk_attempts_job_key FOREIGN KEY (job_key) REFERENCES public.jobs(key) ON DELETE CASCADE;


--
-- Name: checkpoints fk_checkpoints_job_key; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.checkpoints
    ADD CONSTRAINT fk_checkpoints_job_key FOREIGN KEY (job_key) REFERENCES public.jobs(key) ON DELETE CASCADE;


--
-- Name: events fk_events_job_key; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.events
    ADD CONSTRAINT fk_events_job_key FOREIGN KEY (job_key) REFERENCES public.jobs(key) ON DELETE CASCADE;


--
-- Name: identities fk_identities_user; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.identities
    ADD CONSTRAINT fk_identities_user FOREIGN KEY ("user") REFERENCES public.users(name) ON DELETE CASCADE;


--
-- Name: invitations fk_invitations_user; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.invitations
    ADD CONSTRAINT fk_invitations_user FOREIGN KEY ("user") REFERENCES public.users(name) ON DELETE CASCADE;


--
-- Name: jobs fk_jobs_project; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT fk_jobs_project FOREIGN KEY (project) REFERENCES public.projects(name);


--
-- Name: labels fk_labels_job_key; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.labels
    ADD CONSTRAINT fk_labels_job_key FOREIGN KEY (job_key) REFERENCES public.jobs(key) ON DELETE CASCADE;


--
-- Name: ledgers fk_ledgers_attempt_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.ledgers
    ADD CONSTRAINT fk_ledgers_attempt_id FOREIGN KEY (attempt_id) REFERENCES public.attempts(id) ON DELETE CASCADE;


--
-- Name: logs fk_logs_job_key; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.logs
    ADD CONSTRAINT fk_logs_job_key FOREIGN KEY (job_key) REFERENCES public.jobs(key) ON DELETE CASCADE;


--
-- Name: members fk_members_project; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.members
    ADD CONSTRAINT fk_members_project FOREIGN KEY (project) REFERENCES public.projects(name) ON DELETE CASCADE;


--
-- Name: members fk_members_user; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.members
    ADD CONSTRAINT fk_members_user FOREIGN KEY ("user") REFERENCES public.users(name) ON DELETE CASCADE;


--
-- Name: metrics fk_metrics_job_key; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.metrics
    ADD CONSTRAINT fk_metrics_job_key FOREIGN KEY (job_key) REFERENCES public.jobs(key) ON DELETE CASCADE;


--
-- Name: objects fk_objects_job_key; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.objects
    ADD CONSTRAINT fk_objects_job_key FOREIGN KEY (job_key) REFERENCES public.jobs(key) ON DELETE CASCADE;


--
-- Name: passes fk_passes_token_hash; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.passes
    ADD CONSTRAINT fk_passes_token_hash FOREIGN KEY (token_hash) REFERENCES public.tokens(hash) ON DELETE CASCADE;


--
-- Name: pods fk_pods_job_key; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.pods
    ADD CONSTRAINT fk_pods_job_key FOREIGN KEY (job_key) REFERENCES public.jobs(key) ON DELETE CASCADE;


--
-- Name: receipts fk_receipts_attempt_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.receipts
    ADD CONSTRAINT fk_receipts_attempt_id FOREIGN KEY (attempt_id) REFERENCES public.attempts(id) ON DELETE CASCADE;


--
-- Name: spans fk_spans_job_key; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.spans
    ADD CONSTRAINT fk_spans_job_key FOREIGN KEY (job_key) REFERENCES public.jobs(key) ON DELETE CASCADE;


--
-- Name: stacks fk_stacks_attempt_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.stacks
    ADD CONSTRAINT fk_stacks_attempt_id FOREIGN KEY (attempt_id) REFERENCES public.attempts(id) ON DELETE CASCADE;


--
-- Name: sweeps fk_sweeps_project; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.sweeps
    ADD CONSTRAINT fk_sweeps_project FOREIGN KEY (project) REFERENCES public.projects(name);


--
-- Name: tokens fk_tokens_owner; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT fk_tokens_owner FOREIGN KEY (owner) REFERENCES public.users(name) ON DELETE CASCADE;


--
-- Name: trials fk_trials_job_key; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.trials
    ADD CONSTRAINT fk_trials_job_key FOREIGN KEY (job_key) REFERENCES public.jobs(key) ON DELETE SET NULL;


--
-- Name: trials fk_trials_sweep_key; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.trials
    ADD CONSTRAINT fk_trials_sweep_key FOREIGN KEY (sweep_key) REFERENCES public.sweeps(key) ON DELETE CASCADE;


--
-- PostgreSQL database dump complete
--

\unrestrict Zu7HTs0iaEz4VDFbKGQifod3cDYCzA3C1FBtVRTe8ATMlw9hJrh0XGT0DUcoFRK

