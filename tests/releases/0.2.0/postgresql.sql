--
-- PostgreSQL database dump
--

\restrict m3rC2SqVo9378jyZ94yPmbyrD4txENRmkgdVpQKTi1bnSxfyIPrGjiUE5Z4hgV8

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
    finished_seconds double precision DEFAULT '0'::double precision NOT NULL,
    sound_step bigint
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
1	1	5	1000	{"step": 1000, "samples": 3, "of": "the validation split", "classes": [{"name": "a", "support": 1, "predicted": 3, "precision": 0.3333333333333333, "recall": 1.0, "f1": 0.5, "averagePrecision": null, "isUnknown": false}, {"name": "b", "support": 2, "predicted": 0, "precision": 0.0, "recall": 0.0, "f1": 0.0, "averagePrecision": null, "isUnknown": false}], "classesLeftOut": 0, "confusion": [[0, 0, 1], [1, 0, 2]], "cellsLeftOut": 0, "worst": [{"name": "images.tar.gz/b/15.png", "expected": "b", "predicted": "a", "loss": 3.410125, "remark": null, "hasBoxes": false, "confidence": 0.9669629, "text": null, "picture": "/9j/4AAQSkZJRgABAQAAAQABAAD/2wBDAAUDBAQEAwUEBAQFBQUGBwwIBwcHBw8LCwkMEQ8SEhEPERETFhwXExQaFRERGCEYGh0dHx8fExciJCIeJBweHx7/2wBDAQUFBQcGBw4ICA4eFBEUHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh7/wAARCACgAKADASIAAhEBAxEB/8QAHwAAAQUBAQEBAQEAAAAAAAAAAAECAwQFBgcICQoL/8QAtRAAAgEDAwIEAwUFBAQAAAF9AQIDAAQRBRIhMUEGE1FhByJxFDKBkaEII0KxwRVS0fAkM2JyggkKFhcYGRolJicoKSo0NTY3ODk6Q0RFRkdISUpTVFVWV1hZWmNkZWZnaGlqc3R1dnd4eXqDhIWGh4iJipKTlJWWl5iZmqKjpKWmp6ipqrKztLW2t7i5usLDxMXGx8jJytLT1NXW19jZ2uHi4+Tl5ufo6erx8vP09fb3+Pn6/8QAHwEAAwEBAQEBAQEBAQAAAAAAAAECAwQFBgcICQoL/8QAtREAAgECBAQDBAcFBAQAAQJ3AAECAxEEBSExBhJBUQdhcRMiMoEIFEKRobHBCSMzUvAVYnLRChYkNOEl8RcYGRomJygpKjU2Nzg5OkNERUZHSElKU1RVVldYWVpjZGVmZ2hpanN0dXZ3eHl6goOEhYaHiImKkpOUlZaXmJmaoqOkpaanqKmqsrO0tba3uLm6wsPExcbHyMnK0tPU1dbX2Nna4uPk5ebn6Onq8vP09fb3+Pn6/9oADAMBAAIRAxEAPwDJoooriP59CiiigAqnVyqde/kf/Lz5fqf0Z4Af8zD/ALhf+5Aooor6A/owKKKKAO8ooor84P4pCiiigAqxVerFezlP2/l+p3YP7QUUUV7J2hRRRQBw9FFFfKn5EFFFFABVOrlU69/I/wDl58v1P6M8AP8AmYf9wv8A3IFFFFfQH9GBRRRQB3lFFFfnB/FIUUUUAFWKr1Yr2cp+38v1O7B/aCiiivZO0KKKKAOHoru6Kx/1e/6efh/wT0P+IOf9Rn/lP/7c4Siu7oo/1e/6efh/wQ/4g5/1Gf8AlP8A+3OEqnXo9eg104fB/wBn397m5vlt9/c+14Pyv/UP23ve29ty9OS3Jzecr35vK1utz53or6Ioro+s+R9r/r3/ANOP/Jv/ALU+d6K+iKKPrPkH+vf/AE4/8m/+1PM6K5eivmP7L/vfh/wT4b/iFn/UV/5J/wDbnUUVy9FH9l/3vw/4If8AELP+or/yT/7c6irFcfXz7XpZfgvZc3vdunqeBnnCn9gez/e8/Pf7NrWt5u97n1lRXybRXpew8zwOU+sqK+TaKPYeYcp9a0UUV6x+9BRRRQAV6DXn1eg1w437PzPnc/8A+Xfz/QKKKK4D5wKKKKAPC6KKK5z9lCiiigAr59r6Cr59rswvU/M/EX/mG/7f/wDbQooorrPzMKKKKAPrWiiiu4/eAooooAK9Brz6vQa4cb9n5nzuf/8ALv5/oFFFFcB84FFFFAHhdFFFc5+yhRRRQAV8+19BV8+12YXqfmfiL/zDf9v/APtoUUUV1n5mFFFFAH6gUUUV8Ke8FFFFABXzTX0tXzTTR8Xxf/y5/wC3v/bQooopnxYUUUUAfMFFFFch/YQUUUUAFev15BXr9d+B+18j4Tjb/lx/29/7aFFFFd58IFFFFAH2tRRRXlHuBRRRQAV8019LV8000fF8X/8ALn/t7/20KKKKZ8WFFFFAHzBRRRXIf2EFFFFABXr9eQV6/XfgftfI+E42/wCXH/b3/toUUUV3nwgUUUUAfa1FfB9Fef7PzP0n/Vb/AKe/+S/8E+8KK+D6KPZ+Yf6rf9Pf/Jf+CfeFfNNeS19fVx4vEfVraXufn3HeR/VvYfvL35un+HzPG6K9kori/tT+7+P/AAD89/s/+9+H/BPG6K9koo/tT+7+P/AD+z/734f8E/PyivvWiviP9e/+nH/k3/2p+5f68f8ATj/yb/7U+CqK+9aKP9e/+nH/AJN/9qH+vH/Tj/yb/wC1PgqvX6+lq+XK+hyHiz657T91a1vtX3v5HkZrm/8AbPJ7nJyX63ve3kuxdoqlRX0P9uf3Px/4B5H1bzLtFUqKP7c/ufj/AMAPq3mUqKKK9M/bAooooAK+vq+Qa+vq8XN/sfP9D8w8SP8AmG/7f/8AbQooorxj8wCiiigCjRRRX42fRhRRRQAV8uV9R18uV9nwj/y+/wC3f/bjtwfUKKKK+yOwKKKKAKVFFFfZH7EFFFFABX19XyDX19Xi5v8AY+f6H5h4kf8AMN/2/wD+2hRRRXjH5gFFFFAFGiiivxs+jCiiigAr5cr6jr5cr7PhH/l9/wBu/wDtx24PqFFFFfZHYFFFFAH/2Q=="}, {"name": "images.tar.gz/b/27.png", "expected": "b", "predicted": "a", "loss": 1.883221, "remark": null, "hasBoxes": false, "confidence": 0.8479007, "text": null, "picture": "/9j/4AAQSkZJRgABAQAAAQABAAD/2wBDAAUDBAQEAwUEBAQFBQUGBwwIBwcHBw8LCwkMEQ8SEhEPERETFhwXExQaFRERGCEYGh0dHx8fExciJCIeJBweHx7/2wBDAQUFBQcGBw4ICA4eFBEUHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh7/wAARCACgAKADASIAAhEBAxEB/8QAHwAAAQUBAQEBAQEAAAAAAAAAAAECAwQFBgcICQoL/8QAtRAAAgEDAwIEAwUFBAQAAAF9AQIDAAQRBRIhMUEGE1FhByJxFDKBkaEII0KxwRVS0fAkM2JyggkKFhcYGRolJicoKSo0NTY3ODk6Q0RFRkdISUpTVFVWV1hZWmNkZWZnaGlqc3R1dnd4eXqDhIWGh4iJipKTlJWWl5iZmqKjpKWmp6ipqrKztLW2t7i5usLDxMXGx8jJytLT1NXW19jZ2uHi4+Tl5ufo6erx8vP09fb3+Pn6/8QAHwEAAwEBAQEBAQEBAQAAAAAAAAECAwQFBgcICQoL/8QAtREAAgECBAQDBAcFBAQAAQJ3AAECAxEEBSExBhJBUQdhcRMiMoEIFEKRobHBCSMzUvAVYnLRChYkNOEl8RcYGRomJygpKjU2Nzg5OkNERUZHSElKU1RVVldYWVpjZGVmZ2hpanN0dXZ3eHl6goOEhYaHiImKkpOUlZaXmJmaoqOkpaanqKmqsrO0tba3uLm6wsPExcbHyMnK0tPU1dbX2Nna4uPk5ebn6Onq8vP09fb3+Pn6/9oADAMBAAIRAxEAPwDQooor2z9NCiiigAr59r6Cr59r7rgv/l//ANu/+3H5x4g/8w//AG//AO2hRRRX3J+bhRRRQB9X0UUV/Jh9wFFFFABXD13FcPXnY/7Pz/Q5cT0CiiivPOUKKKKALdFFFfsJ+1hRRRQAV8+19BV8+191wX/y/wD+3f8A24/OPEH/AJh/+3//AG0KKKK+5PzcKKKKAPq+iiiv5MPuAooooAK4eu4rh687H/Z+f6HLiegUUUV55yhRRRQBborzeiv1D6//AHfx/wCAf0R/Yn9/8P8AgnpFFeb0UfX/AO7+P/AD+xP7/wCH/BPSK+fa7qufr7ThDNfZ+29z+Xr/AIvI/POPch5vq/7z+bp/h8zForaor7T+2v7n4/8AAPzv/V7/AKefh/wTForaoo/tr+5+P/AD/V7/AKefh/wT6VorVor8S/1Z/wCnv4f8E/PP+Inf9Qv/AJP/APaGVRWrRR/qz/09/D/gh/xE7/qF/wDJ/wD7Qyq4evTa+Sq8POcj+r8nv3vfp6eZ+neHK/18+s/8ufY8n9+/Pzf4bW5fO9+lj2iivF6K8P8As7+9+H/BP03/AIhd/wBRX/kn/wBue0UV4vRR/Z3978P+CH/ELv8AqK/8k/8Atzq6KKK+tP00KKKKACufroK5+vreFv8Al7/27+p+f8df8uP+3v8A20KKKK+uPz8KKKKAPqqiiivmD+QQooooAK+Sq+ta+Sq+Y4k/5d/P9D+pfo0/8zP/ALg/+5Qooor5g/qYKKKKAOrooor2jiCiiigArn66Cufr63hb/l7/ANu/qfn/AB1/y4/7e/8AbQooor64/PwooooA+qqKKK+YP5BCiiigAr5Kr61r5Kr5jiT/AJd/P9D+pfo0/wDMz/7g/wDuUKKKK+YP6mCiiigD0miiivpT8sCiiigAr6Mr5zr6Mrqw3U+D42/5cf8Ab3/toUUUV1nwYUUUUAeK0UUV6J/SYUUUUAFedV6LXnVceL6H5J4pf8wv/b//ALYFFFFcZ+ShRRRQB0dFFFcJ/TQUUUUAFfRlfOdfRldWG6nwfG3/AC4/7e/9tCiiius+DCiiigDxWiiivRP6TCiiigArzqvRa86rjxfQ/JPFL/mF/wC3/wD2wKKKK4z8lCiiigDo6K+gqK+E/wBaf+nX/k3/AAD9j/1x/wCnP/k3/wBqfPtFfQVFH+tP/Tr/AMm/4Af64/8ATn/yb/7U+fa+jKq18019hwpX/tn2unJycvne9/TserlmT/6783v+x9jbpz357+cbW5fO9+lj6gor5for6/8AsT+/+H/BPU/4g/8A9Rn/AJT/APtz6gor5foo/sT+/wDh/wAEP+IP/wDUZ/5T/wDtztqK8Kor4z/WT/p3+P8AwDu/tn+5+P8AwD3WivCqKP8AWT/p3+P/AAA/tn+5+P8AwD3WvOq4+u4r28m/4W+f7HJbzve/p2Pm+IMm/wBZvZ+/7P2d+nNfmt5xtbl89yvRViivb/1b/wCnn4f8E+c/4hp/1E/+Sf8A25XoqxRR/q3/ANPPw/4If8Q0/wCon/yT/wC3Pp2iiiv5wPmQooooAK+aa+lq+aa/VfDL/mK/7c/9vP2Xwk/5i/8AuH/7eFFFFfqp+yBRRRQBwFFFFfg5+DhRRRQAV3FcPXcV+hcB/wDMR/27/wC3HqZb9r5fqFFFFfoZ6gUUUUAfTtFFFfyQfgwUUUUAFfNNfS1fNNfqvhl/zFf9uf8At5+y+En/ADF/9w//AG8KKKK/VT9kCiiigDgKKKK/Bz8HCiiigAruK4eu4r9C4D/5iP8At3/249TLftfL9Qooor9DPUCiiigD/9k="}], "hasPredictions": false}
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
s74m8hc6p3-1	1	1	{"version": 1, "attemptId": "s74m8hc6p3-1", "jobId": "s74m8hc6p3", "number": 1, "spec": {"name": "kept", "command": null, "task": "classification", "model": {"name": "mlp", "args": {"hidden": [4], "dropout": 0.0}, "pretrained": false}, "dataset": {"uri": "s3://release-0.2.0/images.tar.gz", "format": "auto", "train": null, "validation": null, "test": null, "exclude": [], "accept": [], "multiLabel": null, "labelFile": null, "columns": {"image": null, "label": null}, "holdOut": 0.1, "imageSize": null, "decodeSize": 256, "pixelRange": null, "maxUnreadable": 0.05}, "initFrom": null, "code": null, "image": null, "env": {}, "secrets": {}, "augment": {"crop": "auto", "flip": "auto", "shift": null, "minArea": null}, "gpus": 0, "ranks": 2, "nodes": null, "minNodes": null, "resources": {"cpu": null, "memory": null, "cache": null, "disk": null}, "syncInterval": 5, "sync": {"method": "average", "warmupSteps": 0, "withinPod": false, "bits": 32, "overlapSteps": 0, "scaleLr": false, "outerLr": null, "outerMomentum": null}, "shard": false, "checkpoint": {"every": "10m", "keepLast": null, "keepBest": null, "mode": "max"}, "evaluate": {"every": 1000}, "epochs": null, "steps": 1000000, "batchSize": 8, "microBatchSize": null, "optimizer": {"name": "adamw", "lr": 0.001, "momentum": 0.9, "weightDecay": 0.01, "nesterov": false, "clipNorm": null}, "schedule": {"name": "constant", "warmup": 0, "milestones": null, "factor": null}, "labelSmoothing": 0.0, "seed": 0, "precision": "auto", "compile": false, "maxRestarts": 3, "stallTimeout": "10m", "gracePeriod": "auto", "timeout": null, "project": "vision", "priority": 0, "suspend": false, "labels": {"release": "0.2.0"}, "nodeSelector": {}, "tolerations": []}, "placement": {"nodes": 1, "ranksPerNode": 2, "gpusPerNode": 0}, "project": {"gpus": 16, "maxPriority": null, "namespace": null, "serviceAccount": null, "storage": null, "storageSecret": null, "datasets": null, "claims": [], "secrets": [], "pullSecrets": [], "name": "vision"}, "getsKeys": false, "nodes": [], "pool": null, "cacheBytes": null, "storage": "s3://release-0.2.0/postgresql/projects/vision/jobs/s74m8hc6p3/attempt-1", "indexStorage": "s3://release-0.2.0/postgresql/projects/vision/indexes", "pin": null, "resumeFrom": [], "takesMemoryPoints": true, "lastSnapshot": 0, "earlierStorage": [], "isCopy": false, "code": null, "initFrom": null, "rungs": [], "stopAt": null}	0	1	[]	\N	\N	207	Preparing	2027-01-02 14:32:49.669232+00	Suspended	Suspended by admin. To go on: oarlock resume s74m8hc6p3	2027-01-02 14:32:49.423362+00	\N	2027-01-02 14:32:55.274305+00	0	1350	1350	{"stepsPerEpoch": 5, "weightBytes": 824, "flopsPerToken": null, "peakFlops": null, "answersEnd": true, "cache": {"room": 21474836480, "stored": 5517, "decoded": 190623, "isResident": true}, "decodeSize": null, "chance": {"train": {"metric": "accuracy", "accuracy": 0.5135135135135135, "loss": 0.6927819059876479}, "val": {"metric": "accuracy", "accuracy": 0.6666666666666666, "loss": 0.6365141682948128}}, "hasOwnOptimizer": false, "taskDefaults": {"checkpoint.metric": "val/accuracy"}, "script": {"dataBytes": 0, "dataFolder": "", "notFinite": [], "silentSeconds": 0.0, "silentAt": "", "withheld": [], "areRanksApart": false, "savedAt": null}, "scored": null}	2027-01-02 14:32:49.515197+00	2027-01-02 14:32:53.166189+00	2027-01-02 14:32:55.274356+00	2027-01-02 14:32:56.080628+00	2027-01-02 14:32:56.14639+00	t	f	0	\N	[]	\N	628
\.


--
-- Data for Name: audit; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.audit (id, "time", "user", action, project, subject, detail) FROM stdin;
1	2027-01-02 14:32:49.306094+00	admin	project.add	vision	vision	{"gpus": 16}
2	2027-01-02 14:32:49.33261+00	admin	user.add	\N	viewer	
3	2027-01-02 14:32:49.337212+00	admin	member.set	vision	viewer	viewer
4	2027-01-02 14:32:49.384411+00	admin	job.submit	vision	s74m8hc6p3	kept
5	2027-01-02 14:32:55.272168+00	admin	job.suspend	vision	s74m8hc6p3	
6	2027-01-02 14:32:56.214782+00	admin	token.add	\N	84d3bc475f07	
\.


--
-- Data for Name: checkpoints; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.checkpoints (attempt, step, uri, size, is_final, is_finite, is_dropped, needs_erasing, id, job_key, "time", is_set_aside, is_only_best, ending) FROM stdin;
1	1000	s3://release-0.2.0/postgresql/projects/vision/jobs/s74m8hc6p3/attempt-1/checkpoints/step-000001000	1144	f	t	f	f	1	1	2027-01-02 14:32:55.43877+00	f	t	\N
1	1350	s3://release-0.2.0/postgresql/projects/vision/jobs/s74m8hc6p3/attempt-1/checkpoints/step-000001350	37808	f	t	f	f	2	1	2027-01-02 14:32:55.433294+00	f	f	\N
\.


--
-- Data for Name: cluster; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.cluster (id, capacity, seen_at) FROM stdin;
1	{"nodes": [{"name": "local", "gpus": 0, "taken": 0, "unhealthy": 0, "allocatable": {"cpuMillis": null, "memoryBytes": null, "diskBytes": null}, "requested": {"cpuMillis": null, "memoryBytes": null, "diskBytes": null}, "isReady": true, "isDown": false, "labels": {}, "taints": [], "gpuTaints": []}], "cpuNodes": [], "pools": [], "podRules": null, "maxAttempts": 4, "isLocal": true}	2027-01-02 14:32:56.159457+00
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
\N	Submitted	Submitted by admin.	1	1	2027-01-02 14:32:49.381807+00
1	Launching	Launching 2 ranks in 1 pod, on the CPU.	2	1	2027-01-02 14:32:49.420779+00
1	Preparing	The pods are getting the code and the data ready.	3	1	2027-01-02 14:32:49.669163+00
1	Running	Training for 1,000,000 steps.	4	1	2027-01-02 14:32:54.145656+00
1	Suspended	Suspended by admin. To go on: oarlock resume s74m8hc6p3	5	1	2027-01-02 14:32:55.27683+00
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
1c7e22c3d91f3e5e488f469e16cbc86618eec377860bb8ab20124f93b3be66a1	viewer	2027-01-09 14:32:49.340799+00
\.


--
-- Data for Name: items; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.items (project, key, version, used_at, transferred_at, is_pushed, is_removed, removing_until) FROM stdin;
			2027-01-02 14:32:48.625076+00	\N	f	f	\N
vision	indexes of s3://release-0.2.0/images.tar.gz	d97df2a8f8cb4009	2027-01-02 14:32:49.372345+00	\N	f	f	\N
vision	jobs/s74m8hc6p3/step-1350	3411ade30f57c244	\N	2027-01-02 14:32:56.313958+00	f	f	\N
\.


--
-- Data for Name: jobs; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.jobs (key, id, name, project, owner, idempotency_key, spec, submitted_digest, demand, passed_at, run_seconds, log_bytes, dataset_pin, source_uri, held_uri, phase, reason, message, step, total_steps, samples_per_second, eta_seconds, latest_metrics, unfolded_points, folded_id, leakage, findings, reviewed_at, failures, setbacks, resume_limit, restart_at, created_at, ended_at, deleted_at, purge, furthest_point_step, tokens_per_second, peak_flops_share, rungs, rung_scores, stop_at, rerun_of, sweep_id, trial, inherited_storage, finished_seconds, sound_step) FROM stdin;
1	s74m8hc6p3	kept	vision	admin	0d52c4110e5b4e23a85303581febf288	{"name": "kept", "command": null, "task": "classification", "model": {"name": "mlp", "args": {"hidden": [4], "dropout": 0.0}, "pretrained": false}, "dataset": {"uri": "s3://release-0.2.0/images.tar.gz", "format": "auto", "train": null, "validation": null, "test": null, "exclude": [], "accept": [], "multiLabel": null, "labelFile": null, "columns": {"image": null, "label": null}, "holdOut": 0.1, "imageSize": null, "decodeSize": 256, "pixelRange": null, "maxUnreadable": 0.05}, "initFrom": null, "code": null, "image": null, "env": {}, "secrets": {}, "augment": {"crop": "auto", "flip": "auto", "shift": null, "minArea": null}, "gpus": 0, "ranks": 2, "nodes": null, "minNodes": null, "resources": {"cpu": null, "memory": null, "cache": null, "disk": null}, "syncInterval": 5, "sync": {"method": "average", "warmupSteps": 0, "withinPod": false, "bits": 32, "overlapSteps": 0, "scaleLr": false, "outerLr": null, "outerMomentum": null}, "shard": false, "checkpoint": {"every": "10m", "keepLast": null, "keepBest": null, "metric": "val/accuracy", "mode": "max"}, "evaluate": {"every": 1000}, "epochs": null, "steps": 1000000, "batchSize": 8, "microBatchSize": null, "optimizer": {"name": "adamw", "lr": 0.001, "momentum": 0.9, "weightDecay": 0.01, "nesterov": false, "clipNorm": null}, "schedule": {"name": "constant", "warmup": 0, "milestones": null, "factor": null}, "labelSmoothing": 0.0, "seed": 0, "precision": "auto", "compile": false, "maxRestarts": 3, "stallTimeout": "10m", "gracePeriod": "auto", "timeout": null, "project": "vision", "priority": 0, "suspend": false, "labels": {"release": "0.2.0"}, "nodeSelector": {}, "tolerations": []}	bce1c9a9d212096a4f166494f97d7d04e9dabcedb247766362f456137a247861	{"ranks": 2, "gpus": 0, "nodes": null, "minNodes": null, "priority": 0, "isPreemptible": true, "nodeSelector": {}, "tolerations": [], "cpu": null, "memory": null, "disk": null, "cache": null, "namespace": null, "hasRun": true, "stepsAside": false}	\N	0	2695	{"fingerprint": "cf1db445796e872733cf062244d17c68", "asOf": null, "profile": {"height": 4, "width": 4, "isUniform": true, "mean": [0.504, 0.4965, 0.4966], "std": [0.2918, 0.287, 0.2946], "storedBytes": 119, "decodedBytes": 48, "aspect": 1.0, "widestAspect": 1.0, "pixelRange": "type"}, "heritage": {"preprocessing": null, "alphabet": [], "rescalesInput": false}, "modelRevision": null}	\N	\N	Suspended	Suspended	Suspended by admin. To go on: oarlock resume s74m8hc6p3	1350	1000000	4557.414908353089	\N	{"train/loss": [1340, 0.04187683227969132], "train/accuracy": [1340, 1.0], "train/lr": [1340, 0.001], "val/loss": [1000, 1.9331316153208415], "val/accuracy": [1000, 0.3333333333333333], "val/samples": [1000, 3.0]}	207	0	\N	[]	2027-01-02 14:32:56.134431+00	0	0	\N	\N	2027-01-02 14:32:49.375464+00	2027-01-02 14:32:56.146384+00	\N	f	0	\N	\N	[]	[]	\N	\N	\N	\N	[]	0	\N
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
s74m8hc6p3-1	0	vm	{"data": 0.6670988841506187, "compute": 0.8287449660128914, "sync": 0.6917814178377739, "checkpoint": 0.06712714899913408, "evaluate": 0.020832150999922305, "steps": 1350, "tokens": 0, "fetch": 0.0005334359957487322, "decode": 0.02233867697941605}	{"data": 0.6670988841506187, "compute": 0.8287449660128914, "sync": 0.6917814178377739, "checkpoint": 0.06712714899913408, "evaluate": 0.020832150999922305, "steps": 1350, "tokens": 0, "fetch": 0.0005334359957487322, "decode": 0.02233867697941605}	[{}, {}]
s74m8hc6p3-1	1	vm	{"data": 0.6675296920220717, "compute": 0.88397867801541, "sync": 0.6431478739687009, "checkpoint": 0.06738596499053529, "evaluate": 0.013586875000328291, "steps": 1350, "tokens": 0, "fetch": 0.0021057010162621737, "decode": 0.022487309979624115}	{"data": 0.6675296920220717, "compute": 0.88397867801541, "sync": 0.6431478739687009, "checkpoint": 0.06738596499053529, "evaluate": 0.013586875000328291, "steps": 1350, "tokens": 0, "fetch": 0.0021057010162621737, "decode": 0.022487309979624115}	[{}, {}]
\.


--
-- Data for Name: logs; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.logs (attempt, pod, rank, text, id, job_key, "time") FROM stdin;
1	0	0	Devices: CPU, 1 thread a rank; 2 ranks in 1 pod; precision fp32; torch 2.14.1+cu130.	1	1	2027-01-02 14:32:52.758875+00
1	0	0	Index: cf1db445796e872733cf062244d17c68, built in 0.2s.	2	1	2027-01-02 14:32:52.960351+00
1	0	0	Images: folders; 2 classes; the model sees 3x4x4.	3	1	2027-01-02 14:32:53.007903+00
1	0	0	Dataset: 37 training and 3 validation samples.	4	1	2027-01-02 14:32:53.030525+00
1	0	0	Labels come from the folders' names. Splits come from `dataset.holdOut`.	5	1	2027-01-02 14:32:53.030637+00
1	0	0	There is no validation split, so about 10% is held out: 3 samples.	6	1	2027-01-02 14:32:53.030661+00
1	0	0	Augmentation: none. Nothing is added by default, since the classes may be digits or letters.	7	1	2027-01-02 14:32:53.030681+00
1	0	0	Cache: 21.5 GB for about 5.52 kB as stored and 191 kB decoded: all of it fits.	8	1	2027-01-02 14:32:53.030731+00
1	0	0	Loading: 1 worker a rank, each with up to 16 requests at once; the images then stay on the device.	9	1	2027-01-02 14:32:53.030752+00
1	0	0	Model: mlp, 206 parameters; weights are averaged every 5 steps.	10	1	2027-01-02 14:32:53.162483+00
1	0	0	Recipe: 1,000,000 steps of 8 samples (5 an epoch), adamw at 0.001, constant after 0 warm-up steps.	11	1	2027-01-02 14:32:53.162647+00
1	0	0	step 623/1,000,000  train/loss 0.13  train/accuracy 97.30%  train/lr 0.001  4,604 samples/s  26m 47s left	12	1	2027-01-02 14:32:54.169667+00
1	0	\N	Pod 0 was told to stop, and has 2m 00s to save, or up to 1h 00m while its save advances.	13	1	2027-01-02 14:32:55.373405+00
1	0	0	step 1,350/1,000,000  train/loss 0.04188  train/accuracy 100.00%  train/lr 0.001  val/loss 1.933  val/accuracy 33.33%  4,557 samples/s  27m 17s left	14	1	2027-01-02 14:32:55.443901+00
1	0	\N	Pod 0 was told to stop, and the job saved step 1,350.	15	1	2027-01-02 14:32:55.507243+00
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
1	train/loss	1	0.6797106266021729	1	1	2027-01-02 14:32:53.17706+00
1	train/accuracy	1	0.625	2	1	2027-01-02 14:32:53.17706+00
1	train/lr	1	0.001	3	1	2027-01-02 14:32:53.17706+00
1	train/loss	20	0.745414252792086	4	1	2027-01-02 14:32:53.231921+00
1	train/accuracy	20	0.4785714285714286	5	1	2027-01-02 14:32:53.231921+00
1	train/lr	20	0.001	6	1	2027-01-02 14:32:53.231921+00
1	train/loss	40	0.7232338834453274	7	1	2027-01-02 14:32:53.259726+00
1	train/accuracy	40	0.4864864864864865	8	1	2027-01-02 14:32:53.259726+00
1	train/lr	40	0.001	9	1	2027-01-02 14:32:53.259726+00
1	train/loss	60	0.7062190899977813	10	1	2027-01-02 14:32:53.29745+00
1	train/accuracy	60	0.4864864864864865	11	1	2027-01-02 14:32:53.29745+00
1	train/lr	60	0.001	12	1	2027-01-02 14:32:53.29745+00
1	train/loss	80	0.6881367004400974	13	1	2027-01-02 14:32:53.331959+00
1	train/accuracy	80	0.4864864864864865	14	1	2027-01-02 14:32:53.331959+00
1	train/lr	80	0.001	15	1	2027-01-02 14:32:53.331959+00
1	train/loss	100	0.669478896904636	16	1	2027-01-02 14:32:53.363258+00
1	train/accuracy	100	0.5135135135135135	17	1	2027-01-02 14:32:53.363258+00
1	train/lr	100	0.001	18	1	2027-01-02 14:32:53.363258+00
1	train/loss	120	0.6492880349223679	19	1	2027-01-02 14:32:53.387592+00
1	train/accuracy	120	0.5675675675675675	20	1	2027-01-02 14:32:53.387592+00
1	train/lr	120	0.001	21	1	2027-01-02 14:32:53.387592+00
1	train/loss	140	0.627169253455626	22	1	2027-01-02 14:32:53.421987+00
1	train/accuracy	140	0.5743243243243243	23	1	2027-01-02 14:32:53.421987+00
1	train/lr	140	0.001	24	1	2027-01-02 14:32:53.421987+00
1	train/loss	160	0.6030387805925833	25	1	2027-01-02 14:32:53.455584+00
1	train/accuracy	160	0.6013513513513513	26	1	2027-01-02 14:32:53.455584+00
1	train/lr	160	0.001	27	1	2027-01-02 14:32:53.455584+00
1	train/loss	180	0.5776208163918676	28	1	2027-01-02 14:32:53.483507+00
1	train/accuracy	180	0.6486486486486487	29	1	2027-01-02 14:32:53.483507+00
1	train/lr	180	0.001	30	1	2027-01-02 14:32:53.483507+00
1	train/loss	200	0.5505422780642638	31	1	2027-01-02 14:32:53.519465+00
1	train/accuracy	200	0.6891891891891891	32	1	2027-01-02 14:32:53.519465+00
1	train/lr	200	0.001	33	1	2027-01-02 14:32:53.519465+00
1	train/loss	220	0.5216674937589748	34	1	2027-01-02 14:32:53.54891+00
1	train/accuracy	220	0.7837837837837838	35	1	2027-01-02 14:32:53.54891+00
1	train/lr	220	0.001	36	1	2027-01-02 14:32:53.54891+00
1	train/loss	240	0.4918427096830832	37	1	2027-01-02 14:32:53.584828+00
1	train/accuracy	240	0.8378378378378378	38	1	2027-01-02 14:32:53.584828+00
1	train/lr	240	0.001	39	1	2027-01-02 14:32:53.584828+00
1	train/loss	260	0.4614649656656626	40	1	2027-01-02 14:32:53.608819+00
1	train/accuracy	260	0.8378378378378378	41	1	2027-01-02 14:32:53.608819+00
1	train/lr	260	0.001	42	1	2027-01-02 14:32:53.608819+00
1	train/loss	280	0.4317204875720514	43	1	2027-01-02 14:32:53.641875+00
1	train/accuracy	280	0.8378378378378378	44	1	2027-01-02 14:32:53.641875+00
1	train/lr	280	0.001	45	1	2027-01-02 14:32:53.641875+00
1	train/loss	300	0.40254272238628286	46	1	2027-01-02 14:32:53.661609+00
1	train/accuracy	300	0.9121621621621622	47	1	2027-01-02 14:32:53.661609+00
1	train/lr	300	0.001	48	1	2027-01-02 14:32:53.661609+00
1	train/loss	320	0.3729525872984448	49	1	2027-01-02 14:32:53.689877+00
1	train/accuracy	320	0.918918918918919	50	1	2027-01-02 14:32:53.689877+00
1	train/lr	320	0.001	51	1	2027-01-02 14:32:53.689877+00
1	train/loss	340	0.3444442833597596	52	1	2027-01-02 14:32:53.718871+00
1	train/accuracy	340	0.9391891891891891	53	1	2027-01-02 14:32:53.718871+00
1	train/lr	340	0.001	54	1	2027-01-02 14:32:53.718871+00
1	train/loss	360	0.3174005777046487	55	1	2027-01-02 14:32:53.741461+00
1	train/accuracy	360	0.9662162162162162	56	1	2027-01-02 14:32:53.741461+00
1	train/lr	360	0.001	57	1	2027-01-02 14:32:53.741461+00
1	train/loss	380	0.2929048646946211	58	1	2027-01-02 14:32:53.764192+00
1	train/accuracy	380	0.972972972972973	59	1	2027-01-02 14:32:53.764192+00
1	train/lr	380	0.001	60	1	2027-01-02 14:32:53.764192+00
1	train/loss	400	0.2705144455304017	61	1	2027-01-02 14:32:53.783571+00
1	train/accuracy	400	0.972972972972973	62	1	2027-01-02 14:32:53.783571+00
1	train/lr	400	0.001	63	1	2027-01-02 14:32:53.783571+00
1	train/loss	420	0.24948185360109484	64	1	2027-01-02 14:32:53.816617+00
1	train/accuracy	420	0.972972972972973	65	1	2027-01-02 14:32:53.816617+00
1	train/lr	420	0.001	66	1	2027-01-02 14:32:53.816617+00
1	train/loss	440	0.23070181563899322	67	1	2027-01-02 14:32:53.853184+00
1	train/accuracy	440	0.972972972972973	68	1	2027-01-02 14:32:53.853184+00
1	train/lr	440	0.001	69	1	2027-01-02 14:32:53.853184+00
1	train/loss	460	0.21365333972750483	70	1	2027-01-02 14:32:53.890088+00
1	train/accuracy	460	0.972972972972973	71	1	2027-01-02 14:32:53.890088+00
1	train/lr	460	0.001	72	1	2027-01-02 14:32:53.890088+00
1	train/loss	480	0.19845941602378278	73	1	2027-01-02 14:32:53.921805+00
1	train/accuracy	480	0.972972972972973	74	1	2027-01-02 14:32:53.921805+00
1	train/lr	480	0.001	75	1	2027-01-02 14:32:53.921805+00
1	train/loss	500	0.18498682804607056	76	1	2027-01-02 14:32:53.955667+00
1	train/accuracy	500	0.972972972972973	77	1	2027-01-02 14:32:53.955667+00
1	train/lr	500	0.001	78	1	2027-01-02 14:32:53.955667+00
1	train/loss	520	0.17295987159013748	79	1	2027-01-02 14:32:53.985217+00
1	train/accuracy	520	0.972972972972973	80	1	2027-01-02 14:32:53.985217+00
1	train/lr	520	0.001	81	1	2027-01-02 14:32:53.985217+00
1	train/loss	540	0.1620990738675401	82	1	2027-01-02 14:32:54.012818+00
1	train/accuracy	540	0.972972972972973	83	1	2027-01-02 14:32:54.012818+00
1	train/lr	540	0.001	84	1	2027-01-02 14:32:54.012818+00
1	train/loss	560	0.15259769780410304	85	1	2027-01-02 14:32:54.047316+00
1	train/accuracy	560	0.972972972972973	86	1	2027-01-02 14:32:54.047316+00
1	train/lr	560	0.001	87	1	2027-01-02 14:32:54.047316+00
1	train/loss	580	0.14415771640031724	88	1	2027-01-02 14:32:54.078512+00
1	train/accuracy	580	0.972972972972973	89	1	2027-01-02 14:32:54.078512+00
1	train/lr	580	0.001	90	1	2027-01-02 14:32:54.078512+00
1	train/loss	600	0.13670777781186877	91	1	2027-01-02 14:32:54.107579+00
1	train/accuracy	600	0.972972972972973	92	1	2027-01-02 14:32:54.107579+00
1	train/lr	600	0.001	93	1	2027-01-02 14:32:54.107579+00
1	train/loss	620	0.1299641242099775	94	1	2027-01-02 14:32:54.164348+00
1	train/accuracy	620	0.972972972972973	95	1	2027-01-02 14:32:54.164348+00
1	train/lr	620	0.001	96	1	2027-01-02 14:32:54.164348+00
1	train/loss	640	0.12414180396779163	97	1	2027-01-02 14:32:54.200928+00
1	train/accuracy	640	0.972972972972973	98	1	2027-01-02 14:32:54.200928+00
1	train/lr	640	0.001	99	1	2027-01-02 14:32:54.200928+00
1	train/loss	660	0.11877821154288344	100	1	2027-01-02 14:32:54.224353+00
1	train/accuracy	660	0.972972972972973	101	1	2027-01-02 14:32:54.224353+00
1	train/lr	660	0.001	102	1	2027-01-02 14:32:54.224353+00
1	train/loss	680	0.11387743372973558	103	1	2027-01-02 14:32:54.24609+00
1	train/accuracy	680	0.972972972972973	104	1	2027-01-02 14:32:54.24609+00
1	train/lr	680	0.001	105	1	2027-01-02 14:32:54.24609+00
1	train/loss	700	0.1095121485760083	106	1	2027-01-02 14:32:54.280524+00
1	train/accuracy	700	0.972972972972973	107	1	2027-01-02 14:32:54.280524+00
1	train/lr	700	0.001	108	1	2027-01-02 14:32:54.280524+00
1	train/loss	720	0.10552449922102529	109	1	2027-01-02 14:32:54.308511+00
1	train/accuracy	720	0.972972972972973	110	1	2027-01-02 14:32:54.308511+00
1	train/lr	720	0.001	111	1	2027-01-02 14:32:54.308511+00
1	train/loss	740	0.10191715604348763	112	1	2027-01-02 14:32:54.332036+00
1	train/accuracy	740	0.972972972972973	113	1	2027-01-02 14:32:54.332036+00
1	train/lr	740	0.001	114	1	2027-01-02 14:32:54.332036+00
1	train/loss	760	0.09868047751385618	115	1	2027-01-02 14:32:54.359907+00
1	train/accuracy	760	0.972972972972973	116	1	2027-01-02 14:32:54.359907+00
1	train/lr	760	0.001	117	1	2027-01-02 14:32:54.359907+00
1	train/loss	780	0.09579072540273538	118	1	2027-01-02 14:32:54.384084+00
1	train/accuracy	780	0.972972972972973	119	1	2027-01-02 14:32:54.384084+00
1	train/lr	780	0.001	120	1	2027-01-02 14:32:54.384084+00
1	train/loss	800	0.09310625654620093	121	1	2027-01-02 14:32:54.423357+00
1	train/accuracy	800	0.972972972972973	122	1	2027-01-02 14:32:54.423357+00
1	train/lr	800	0.001	123	1	2027-01-02 14:32:54.423357+00
1	train/loss	820	0.09064459272131727	124	1	2027-01-02 14:32:54.472869+00
1	train/accuracy	820	0.972972972972973	125	1	2027-01-02 14:32:54.472869+00
1	train/lr	820	0.001	126	1	2027-01-02 14:32:54.472869+00
1	train/loss	840	0.08837505306645825	127	1	2027-01-02 14:32:54.502638+00
1	train/accuracy	840	0.972972972972973	128	1	2027-01-02 14:32:54.502638+00
1	train/lr	840	0.001	129	1	2027-01-02 14:32:54.502638+00
1	train/loss	860	0.08633426600765134	130	1	2027-01-02 14:32:54.526657+00
1	train/accuracy	860	0.972972972972973	131	1	2027-01-02 14:32:54.526657+00
1	train/lr	860	0.001	132	1	2027-01-02 14:32:54.526657+00
1	train/loss	880	0.08450809252020475	133	1	2027-01-02 14:32:54.546798+00
1	train/accuracy	880	0.972972972972973	134	1	2027-01-02 14:32:54.546798+00
1	train/lr	880	0.001	135	1	2027-01-02 14:32:54.546798+00
1	train/loss	900	0.08274158126850789	136	1	2027-01-02 14:32:54.589218+00
1	train/accuracy	900	0.972972972972973	137	1	2027-01-02 14:32:54.589218+00
1	train/lr	900	0.001	138	1	2027-01-02 14:32:54.589218+00
1	train/loss	920	0.08112237496754608	139	1	2027-01-02 14:32:54.619682+00
1	train/accuracy	920	0.972972972972973	140	1	2027-01-02 14:32:54.619682+00
1	train/lr	920	0.001	141	1	2027-01-02 14:32:54.619682+00
1	train/loss	940	0.07966169589073271	142	1	2027-01-02 14:32:54.657329+00
1	train/accuracy	940	0.972972972972973	143	1	2027-01-02 14:32:54.657329+00
1	train/lr	940	0.001	144	1	2027-01-02 14:32:54.657329+00
1	train/loss	960	0.07828654707535296	145	1	2027-01-02 14:32:54.676336+00
1	train/accuracy	960	0.972972972972973	146	1	2027-01-02 14:32:54.676336+00
1	train/lr	960	0.001	147	1	2027-01-02 14:32:54.676336+00
1	train/loss	980	0.07698193393849037	148	1	2027-01-02 14:32:54.696818+00
1	train/accuracy	980	0.972972972972973	149	1	2027-01-02 14:32:54.696818+00
1	train/lr	980	0.001	150	1	2027-01-02 14:32:54.696818+00
1	train/loss	1000	0.0757885617078156	151	1	2027-01-02 14:32:54.722299+00
1	train/accuracy	1000	0.972972972972973	152	1	2027-01-02 14:32:54.722299+00
1	train/lr	1000	0.001	153	1	2027-01-02 14:32:54.722299+00
1	val/loss	1000	1.9331316153208415	154	1	2027-01-02 14:32:54.731316+00
1	val/accuracy	1000	0.3333333333333333	155	1	2027-01-02 14:32:54.731316+00
1	val/samples	1000	3	156	1	2027-01-02 14:32:54.731316+00
1	train/loss	1020	0.0746635930058924	157	1	2027-01-02 14:32:54.809399+00
1	train/accuracy	1020	0.972972972972973	158	1	2027-01-02 14:32:54.809399+00
1	train/lr	1020	0.001	159	1	2027-01-02 14:32:54.809399+00
1	train/loss	1040	0.07350879024110131	160	1	2027-01-02 14:32:54.8289+00
1	train/accuracy	1040	0.972972972972973	161	1	2027-01-02 14:32:54.8289+00
1	train/lr	1040	0.001	162	1	2027-01-02 14:32:54.8289+00
1	train/loss	1060	0.06899958735684285	163	1	2027-01-02 14:32:54.857642+00
1	train/accuracy	1060	0.9797297297297297	164	1	2027-01-02 14:32:54.857642+00
1	train/lr	1060	0.001	165	1	2027-01-02 14:32:54.857642+00
1	train/loss	1080	0.06365413289215113	166	1	2027-01-02 14:32:54.895144+00
1	train/accuracy	1080	1	167	1	2027-01-02 14:32:54.895144+00
1	train/lr	1080	0.001	168	1	2027-01-02 14:32:54.895144+00
1	train/loss	1100	0.059425870988618686	169	1	2027-01-02 14:32:54.923057+00
1	train/accuracy	1100	1	170	1	2027-01-02 14:32:54.923057+00
1	train/lr	1100	0.001	171	1	2027-01-02 14:32:54.923057+00
1	train/loss	1120	0.056245863941070194	172	1	2027-01-02 14:32:54.967508+00
1	train/accuracy	1120	1	173	1	2027-01-02 14:32:54.967508+00
1	train/lr	1120	0.001	174	1	2027-01-02 14:32:54.967508+00
1	train/loss	1140	0.0538751619138025	175	1	2027-01-02 14:32:55.00378+00
1	train/accuracy	1140	1	176	1	2027-01-02 14:32:55.00378+00
1	train/lr	1140	0.001	177	1	2027-01-02 14:32:55.00378+00
1	train/loss	1160	0.05197800215132333	178	1	2027-01-02 14:32:55.045486+00
1	train/accuracy	1160	1	179	1	2027-01-02 14:32:55.045486+00
1	train/lr	1160	0.001	180	1	2027-01-02 14:32:55.045486+00
1	train/loss	1180	0.05031508739685287	181	1	2027-01-02 14:32:55.072566+00
1	train/accuracy	1180	1	182	1	2027-01-02 14:32:55.072566+00
1	train/lr	1180	0.001	183	1	2027-01-02 14:32:55.072566+00
1	train/loss	1200	0.048797849666427924	184	1	2027-01-02 14:32:55.11516+00
1	train/accuracy	1200	1	185	1	2027-01-02 14:32:55.11516+00
1	train/lr	1200	0.001	186	1	2027-01-02 14:32:55.11516+00
1	train/loss	1220	0.04747169445948424	187	1	2027-01-02 14:32:55.137747+00
1	train/accuracy	1220	1	188	1	2027-01-02 14:32:55.137747+00
1	train/lr	1220	0.001	189	1	2027-01-02 14:32:55.137747+00
1	train/loss	1240	0.046321056600710425	190	1	2027-01-02 14:32:55.177911+00
1	train/accuracy	1240	1	191	1	2027-01-02 14:32:55.177911+00
1	train/lr	1240	0.001	192	1	2027-01-02 14:32:55.177911+00
1	train/loss	1260	0.045219955072310324	193	1	2027-01-02 14:32:55.209408+00
1	train/accuracy	1260	1	194	1	2027-01-02 14:32:55.209408+00
1	train/lr	1260	0.001	195	1	2027-01-02 14:32:55.209408+00
1	train/loss	1280	0.04428638037092782	196	1	2027-01-02 14:32:55.238104+00
1	train/accuracy	1280	1	197	1	2027-01-02 14:32:55.238104+00
1	train/lr	1280	0.001	198	1	2027-01-02 14:32:55.238104+00
1	train/loss	1300	0.043435728831871134	199	1	2027-01-02 14:32:55.280699+00
1	train/accuracy	1300	1	200	1	2027-01-02 14:32:55.280699+00
1	train/lr	1300	0.001	201	1	2027-01-02 14:32:55.280699+00
1	train/loss	1320	0.042617875705095565	202	1	2027-01-02 14:32:55.328384+00
1	train/accuracy	1320	1	203	1	2027-01-02 14:32:55.328384+00
1	train/lr	1320	0.001	204	1	2027-01-02 14:32:55.328384+00
1	train/loss	1340	0.04187683227969132	205	1	2027-01-02 14:32:55.351799+00
1	train/accuracy	1340	1	206	1	2027-01-02 14:32:55.351799+00
1	train/lr	1340	0.001	207	1	2027-01-02 14:32:55.351799+00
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
0015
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
73d942eed0a4a315186ccd1a16f1ff26b1115ad73e11f6acd4593ba581d4cd37	link	c27dc09ecddd871ea7d1028c91a83083cf1f826925cd4f9d3671b9e644ed039a	2027-01-03 02:32:49.270504+00
\.


--
-- Data for Name: pods; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.pods (id, job_key, first_attempt_id, attempt_id, index, ranks, gpus, node, sight, avoid, waits_for, address, launched, has_finished, is_unreachable, is_given_up, heard_at, heard_since, silent_at, retired_at, stopping_since, removed_at, is_spare, created_at) FROM stdin;
s74m8hc6p3-1-0	1	s74m8hc6p3-1	s74m8hc6p3-1	0	2	0	\N	running	[]	\N	{"ip": "127.0.0.1", "host": "127.0.0.1", "pingPort": 52126, "masterPort": 42503, "supervisorPort": 51531}	t	f	f	f	2027-01-02 14:32:52.992991+00	2027-01-02 14:32:49.949326+00	2027-01-02 14:33:07.992991+00	2027-01-02 14:32:55.276808+00	2027-01-02 14:32:55.880182+00	2027-01-02 14:32:56.080628+00	f	2027-01-02 14:32:49.424942+00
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
c27dc09ecddd871ea7d1028c91a83083cf1f826925cd4f9d3671b9e644ed039a	first	admin	OARLOCK_ADMIN_TOKEN	2027-01-02 14:32:48.640904+00	\N	\N	f
fdcad55b94bbfbc7aba8f7a2eb1aea7a39ebaf2d08099f58686ab685701a717e	84d3bc475f07	admin		2027-01-02 14:32:56.214389+00	2027-04-02 14:32:56.214389+00	first	f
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

SELECT pg_catalog.setval('public.checkpoints_id_seq', 2, true);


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

SELECT pg_catalog.setval('public.metrics_id_seq', 207, true);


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

\unrestrict m3rC2SqVo9378jyZ94yPmbyrD4txENRmkgdVpQKTi1bnSxfyIPrGjiUE5Z4hgV8

