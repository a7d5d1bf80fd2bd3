--
-- PostgreSQL database dump
--

\restrict FoaFvqEFDmw6Acr15jQVSRIrGMdn0xqcO6JrXg78j5wlF7BObOPHidoIB4Ru5qg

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
5	1	4	90	{"step": 90, "samples": 3, "of": "the validation split", "classes": [{"name": "a", "support": 1, "predicted": 0, "precision": 0.0, "recall": 0.0, "f1": 0.0, "averagePrecision": null, "isUnknown": false}, {"name": "b", "support": 2, "predicted": 3, "precision": 0.6666666666666666, "recall": 1.0, "f1": 0.8, "averagePrecision": null, "isUnknown": false}], "classesLeftOut": 0, "confusion": [[0, 1, 1], [1, 1, 2]], "cellsLeftOut": 0, "worst": [{"name": "images.tar.gz/a/22.png", "expected": "a", "predicted": "b", "loss": 1.009717, "remark": null, "hasBoxes": false, "confidence": 0.6356779, "text": null, "picture": "/9j/4AAQSkZJRgABAQAAAQABAAD/2wBDAAUDBAQEAwUEBAQFBQUGBwwIBwcHBw8LCwkMEQ8SEhEPERETFhwXExQaFRERGCEYGh0dHx8fExciJCIeJBweHx7/2wBDAQUFBQcGBw4ICA4eFBEUHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh7/wAARCACgAKADASIAAhEBAxEB/8QAHwAAAQUBAQEBAQEAAAAAAAAAAAECAwQFBgcICQoL/8QAtRAAAgEDAwIEAwUFBAQAAAF9AQIDAAQRBRIhMUEGE1FhByJxFDKBkaEII0KxwRVS0fAkM2JyggkKFhcYGRolJicoKSo0NTY3ODk6Q0RFRkdISUpTVFVWV1hZWmNkZWZnaGlqc3R1dnd4eXqDhIWGh4iJipKTlJWWl5iZmqKjpKWmp6ipqrKztLW2t7i5usLDxMXGx8jJytLT1NXW19jZ2uHi4+Tl5ufo6erx8vP09fb3+Pn6/8QAHwEAAwEBAQEBAQEBAQAAAAAAAAECAwQFBgcICQoL/8QAtREAAgECBAQDBAcFBAQAAQJ3AAECAxEEBSExBhJBUQdhcRMiMoEIFEKRobHBCSMzUvAVYnLRChYkNOEl8RcYGRomJygpKjU2Nzg5OkNERUZHSElKU1RVVldYWVpjZGVmZ2hpanN0dXZ3eHl6goOEhYaHiImKkpOUlZaXmJmaoqOkpaanqKmqsrO0tba3uLm6wsPExcbHyMnK0tPU1dbX2Nna4uPk5ebn6Onq8vP09fb3+Pn6/9oADAMBAAIRAxEAPwDhaKKK9I+jCiiigAr0WvOq9Fr6Ph//AJefL9T0sv8AtfL9Qooor6M9EKKKKAHUUUV8yUFFFFABX0TXztX0TXx3Fn/Ln/t79D5Xib/l1/29+gUUUV8cfKBRRRQB8X0UUV+hH2AUUUUAFei151XotfR8P/8ALz5fqell/wBr5fqFFFFfRnohRRRQA6iiivmSgooooAK+ia+dq+ia+O4s/wCXP/b36HyvE3/Lr/t79Aooor44+UCiiigD4vorz6ivpP7b/ufj/wAA/XP9V/8Ap7/5L/wT0GivPqKP7b/ufj/wA/1X/wCnv/kv/BPQa9Fr55r2mtqXG39l3/cc3N/eta3/AG6+58txLjf9V/Ze77T2l+vLblt/ivfm8tjdorCorX/iKH/UL/5P/wDaHy//ABEL/qH/APJ//tTdorCoo/4ih/1C/wDk/wD9oH/EQv8AqH/8n/8AtTfor6Lor6P69/d/E7f9d/8Apx/5N/8AanzpRX0XRR9e/u/iH+u//Tj/AMm/+1PnSvomnV45XwfG+cfV/Ye5e/N1/wAPkNZh/b32eTk873v8l2PYaK8eor4P/WP/AKd/j/wB/wBkf3/w/wCCew0V49RR/rH/ANO/x/4Af2R/f/D/AIJ8n0UUV9YftwUUUUAFe014tXtNePm32Pn+h+OeLX/MJ/3E/wDbAooorxz8cCiiigD6qooor9tPZCiiigArxyvY68cr838Qf+Yf/t//ANtPrOF/+Xv/AG7+oUUUV+bn1gUUUUAfJ9FFFfqZ+qhRRRQAV7TXi1e014+bfY+f6H454tf8wn/cT/2wKKKK8c/HAooooA+qqKKK/bT2QooooAK8cr2OvHK/N/EH/mH/AO3/AP20+s4X/wCXv/bv6hRRRX5ufWBRRRQB5BRRRX9xn70FFFFABXj1ew149WdQ/PeO/wDlx/29/wC2hRRRWZ+fBRRRQB9N0UUV84fggUUUUAFcpXV1ylfmXiN/zDf9v/8Atp/QHgV/zH/9wv8A3IFFFFfmJ/QIUUUUAUKKKK/sYgKKKKACvHq9hrx6s6h+e8d/8uP+3v8A20KKKKzPz4KKKKAPpuiiivnD8ECiiigArlK6uuUr8y8Rv+Yb/t//ANtP6A8Cv+Y//uF/7kCiiivzE/oEKKKKAKFFVqK/qz+2P7n4/wDAPM+v/wB38SzRVaij+2P7n4/8APr/APd/Es149XrFenV52P4k+rcv7u979fTyPzbxCzX2X1f3L35+v+HyPlmivqaivO/1v/6c/wDk3/2p+bf25/c/H/gHyzRX1NRR/rf/ANOf/Jv/ALUP7c/ufj/wCpRXjlFeP/rN/wBOvx/4Bp/xCf8A6i//ACT/AO3PY6K8coo/1m/6dfj/AMAP+IT/APUX/wCSf/bnsdcpXD19S152Py3/AFq5fe9n7O/TmvzfONrcvnudmFzP/iF9/d+sfWPP2fL7P5Tvfn8rW6308Sor22ivP/4ht/1E/wDkn/2x1/8AEff+pf8A+Vf/ALmeJUV7bRR/xDb/AKif/JP/ALYP+I+/9S//AMq//cz56ooor9BP2cKKKKACvTq8xr06vBzv7Hz/AEPy/wASf+Yb/t//ANtCiiivBPy8KKKKAPEaKKK4T+gwooooAK+pa+Wq+pa+t4W/5e/9u/qfivjB/wAwf/cT/wBsCiiivrT8UCiiigD56ooorzz+8gooooAK9OrzGvTq8HO/sfP9D8v8Sf8AmG/7f/8AbQooorwT8vCiiigDxGiiiuE/oMKKKKACvqWvlqvqWvreFv8Al7/27+p+K+MH/MH/ANxP/bAooor60/FAooooA//Z"}], "hasPredictions": true}
7	1	2	129	{"step": 129, "samples": 40, "of": "the whole dataset", "classes": [{"name": "a", "support": 20, "predicted": 6, "precision": 1.0, "recall": 0.3, "f1": 0.46153846153846156, "averagePrecision": null, "isUnknown": false}, {"name": "b", "support": 20, "predicted": 34, "precision": 0.5882352941176471, "recall": 1.0, "f1": 0.7407407407407407, "averagePrecision": null, "isUnknown": false}], "classesLeftOut": 0, "confusion": [[0, 0, 6], [0, 1, 14], [1, 1, 20]], "cellsLeftOut": 0, "worst": [{"name": "images.tar.gz/a/2.png", "expected": "a", "predicted": "b", "loss": 0.9582818, "remark": null, "hasBoxes": false, "confidence": 0.6164486, "text": null, "picture": "/9j/4AAQSkZJRgABAQAAAQABAAD/2wBDAAUDBAQEAwUEBAQFBQUGBwwIBwcHBw8LCwkMEQ8SEhEPERETFhwXExQaFRERGCEYGh0dHx8fExciJCIeJBweHx7/2wBDAQUFBQcGBw4ICA4eFBEUHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh7/wAARCACgAKADASIAAhEBAxEB/8QAHwAAAQUBAQEBAQEAAAAAAAAAAAECAwQFBgcICQoL/8QAtRAAAgEDAwIEAwUFBAQAAAF9AQIDAAQRBRIhMUEGE1FhByJxFDKBkaEII0KxwRVS0fAkM2JyggkKFhcYGRolJicoKSo0NTY3ODk6Q0RFRkdISUpTVFVWV1hZWmNkZWZnaGlqc3R1dnd4eXqDhIWGh4iJipKTlJWWl5iZmqKjpKWmp6ipqrKztLW2t7i5usLDxMXGx8jJytLT1NXW19jZ2uHi4+Tl5ufo6erx8vP09fb3+Pn6/8QAHwEAAwEBAQEBAQEBAQAAAAAAAAECAwQFBgcICQoL/8QAtREAAgECBAQDBAcFBAQAAQJ3AAECAxEEBSExBhJBUQdhcRMiMoEIFEKRobHBCSMzUvAVYnLRChYkNOEl8RcYGRomJygpKjU2Nzg5OkNERUZHSElKU1RVVldYWVpjZGVmZ2hpanN0dXZ3eHl6goOEhYaHiImKkpOUlZaXmJmaoqOkpaanqKmqsrO0tba3uLm6wsPExcbHyMnK0tPU1dbX2Nna4uPk5ebn6Onq8vP09fb3+Pn6/9oADAMBAAIRAxEAPwCrRRRXEfqQUUUUAFY9bFY9fL8Sf8uvn+h6mWfa+X6hRRRXy56oUUUUAbtFFFfo56YUUUUAFev15BXr9fB8bf8ALj/t7/20/D/Gb/mC/wC4n/tgUUUV8Gfh4UUUUAeN0UUV/QJ/UgUUUUAFY9bFY9fL8Sf8uvn+h6mWfa+X6hRRRXy56oUUUUAbtFFFfo56YUUUUAFev15BXr9fB8bf8uP+3v8A20/D/Gb/AJgv+4n/ALYFFFFfBn4eFFFFAHjdFeuUV+zf2z/c/H/gH6b/AMRO/wCoX/yf/wC0PI6K9coo/tn+5+P/AAA/4id/1C/+T/8A2h5HWPXulfIVevlXD3+tfP8AvPZeyt05r81/ONrcvnufTcO8f/XPaf7Pa1vtX3v/AHT0mivNqK9f/iEv/UX/AOU//tz6X/XD/pz/AOTf/anpNFebUUf8Ql/6i/8Ayn/9uH+uH/Tn/wAm/wDtT2aitOivz7/WH/p3+P8AwD7z655GZRWnRR/rD/07/H/gB9c8jMr1+vM64GvTy7hn/Xbm/e+x9jbpz357+cbW5fO9+lj8V8YK3tPqen/Pz/2w+iqK+daK9L/iCX/Ud/5T/wDuh+K3PoqivnWij/iCX/Ud/wCU/wD7oFz6Cooor5I5gooooAK+Qq+va+Qq/VvDH/mK/wC3P/bz7bg7/l9/27/7cFFFFfq59uFFFFAHvNFFFfxqfsYUUUUAFcDXfVwNfsXhP/zF/wDbn/t5+N+Lf/MJ/wBxP/bAooor9hPxsKKKKAPoKiiiv5ZOcKKKKACvkKvr2vkKv1bwx/5iv+3P/bz7bg7/AJff9u/+3BRRRX6ufbhRRRQB7zRRRX8an7GFFFFABXA131cDX7F4T/8AMX/25/7efjfi3/zCf9xP/bAooor9hPxsKKKKAPXaKKK/CT+wQooooAKq1aqrX0WQf8vPl+p+aeIn/MN/2/8A+2hRRRX0Z+aBRRRQB4ZRRRX6QftQUUUUAFfV1fKNfV1fifjD/wAwf/cT/wBsOXE9Aooor8UOUKKKKAOOooor9KP0AKKKKACqtWqq19FkH/Lz5fqfmniJ/wAw3/b/AP7aFFFFfRn5oFFFFAHhlFFFfpB+1BRRRQAV9XV8o19XV+J+MP8AzB/9xP8A2w5cT0CiiivxQ5QooooA46ivmCiv6C/1M/6ff+S//bEf6+/9Q/8A5N/9qfT9FfMFFH+pn/T7/wAl/wDtg/19/wCof/yb/wC1Pp+qtfNVesV5Oaf8Yzy/8vPaX/u25bf4r35vLY8vMsX/AKzcuns/Z3/vX5rf4bW5fPc72iuCoryv9c/+nP8A5N/9qeX/AKsf9Pf/ACX/AIJ3tFcFRR/rn/05/wDJv/tQ/wBWP+nv/kv/AATiaK9ror6f/iKH/UL/AOT/AP2h4n/EUf8AqF/8n/8AtDxSiva6KP8AiKH/AFC/+T//AGgf8RR/6hf/ACf/AO0PFK+rq88rqK+b4hzD/XH2fu+y9lfrzX5reUbW5fO9z6zhfiH/AFl9r+79n7Pl681+a/krWt57m3RWJRXzf+p3/T7/AMl/+2PrP7P/AL34f8E26KxKKP8AU7/p9/5L/wDbB/Z/978P+CfJVFFFf0Ifk4UUUUAFesV5PXrFfmPiN/zDf9v/APtp9Hw//wAvPl+oUUUV+ZH0YUUUUAdrRRRWx/L4UUUUAFdRXL11FfR8P/8ALz5fqfsXhP8A8xf/AG5/7eFFFFfRn7EFFFFAHyVRRRX6efioUUUUAFesV5PXrFfmPiN/zDf9v/8Atp9Hw/8A8vPl+oUUUV+ZH0YUUUUAdrRRRWx/L4UUUUAFdRXL11FfR8P/APLz5fqfsXhP/wAxf/bn/t4UUUV9GfsQUUUUAf/Z"}, {"name": "images.tar.gz/a/18.png", "expected": "a", "predicted": "b", "loss": 0.9582818, "remark": null, "hasBoxes": false, "confidence": 0.6164486, "text": null, "picture": "/9j/4AAQSkZJRgABAQAAAQABAAD/2wBDAAUDBAQEAwUEBAQFBQUGBwwIBwcHBw8LCwkMEQ8SEhEPERETFhwXExQaFRERGCEYGh0dHx8fExciJCIeJBweHx7/2wBDAQUFBQcGBw4ICA4eFBEUHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh7/wAARCACgAKADASIAAhEBAxEB/8QAHwAAAQUBAQEBAQEAAAAAAAAAAAECAwQFBgcICQoL/8QAtRAAAgEDAwIEAwUFBAQAAAF9AQIDAAQRBRIhMUEGE1FhByJxFDKBkaEII0KxwRVS0fAkM2JyggkKFhcYGRolJicoKSo0NTY3ODk6Q0RFRkdISUpTVFVWV1hZWmNkZWZnaGlqc3R1dnd4eXqDhIWGh4iJipKTlJWWl5iZmqKjpKWmp6ipqrKztLW2t7i5usLDxMXGx8jJytLT1NXW19jZ2uHi4+Tl5ufo6erx8vP09fb3+Pn6/8QAHwEAAwEBAQEBAQEBAQAAAAAAAAECAwQFBgcICQoL/8QAtREAAgECBAQDBAcFBAQAAQJ3AAECAxEEBSExBhJBUQdhcRMiMoEIFEKRobHBCSMzUvAVYnLRChYkNOEl8RcYGRomJygpKjU2Nzg5OkNERUZHSElKU1RVVldYWVpjZGVmZ2hpanN0dXZ3eHl6goOEhYaHiImKkpOUlZaXmJmaoqOkpaanqKmqsrO0tba3uLm6wsPExcbHyMnK0tPU1dbX2Nna4uPk5ebn6Onq8vP09fb3+Pn6/9oADAMBAAIRAxEAPwD6QoooryTnCiiigAr5ar6lr5ar7/gb/l//ANu/+3H6LwD/AMxH/bv/ALcFFFFffn6KFFFFAHM0UUV+bn8qhRRRQAV2dcZXZ18hxX/y6/7e/Q2pdQooor5A1CiiigD6Yooor6g9UKKKKACvlqvqWvlqvv8Agb/l/wD9u/8Atx+i8A/8xH/bv/twUUUV9+fooUUUUAczRRRX5ufyqFFFFABXZ1xldnXyHFf/AC6/7e/Q2pdQooor5A1CiiigD6Yor46or9U/1X/6e/8Akv8AwTx/9af+nX/k3/APsWivjqij/Vf/AKe/+S/8EP8AWn/p1/5N/wAA+xa+Wq5+vtCvVyyP9hc32+e3la1/XufX8K8e/UPa/wCz83Ny/attf+6+58n0V9YUV6v+sn/Tr8f+AfX/APEUP+oX/wAn/wDtD5Por6woo/1k/wCnX4/8AP8AiKH/AFC/+T//AGh8U0V9C0V8T/an9z8f+AfiH9uf3Px/4B89UV9C0Uf2p/c/H/gB/bn9z8f+AfPVdnXqVchXzPEWL9v7PS1r/ocmK4q+qW/dXv8A3rbfI5yiujor5rmOT/Xn/px/5N/9qc5RXR0Ucwf68/8ATj/yb/7U8vooor+gzEKKKKACvtCvi+vtCvKzP7Pz/Q9nKft/L9Qoooryj2QooooA8uooor5o+KCiiigArkK6+uQrxM5+x8/0PEzn7Hz/AECiiivEPECiiigDy+iiiv6FPuQooooAK+0K+L6+0K8rM/s/P9D2cp+38v1CiiivKPZCiiigDy6iiivmj4oKKKKACuQrr65CvEzn7Hz/AEPEzn7Hz/QKKKK8Q8QKKKKAOzooor9OP3kKKKKACsutSsuvFzj7Hz/Q8fNvsfP9AooorxDxwooooA+TaKKK/tA/SAooooAK9qrxWvaq8bN/sfP9D7/gb/l//wBu/wDtwUUUV4p98FFFFAHrlFFFfi5/NQUUUUAFZdalZdeLnH2Pn+h4+bfY+f6BRRRXiHjhRRRQB8m0UUV/aB+kBRRRQAV7VXite1V42b/Y+f6H3/A3/L//ALd/9uCiiivFPvgooooA9corvaK/k7/iIX/UP/5P/wDan4F/ZP8Af/D/AIJwVFd7RR/xEL/qH/8AJ/8A7UP7J/v/AIf8E4KsuvUa4qj/AFq/tL/l1y8v96+/yXY0hwj/AGn/AMvuXl/u33/7eXYw6K3KKP7T/u/j/wAAv/iHH/UT/wCSf/bGHRW5RR/af938f+AH/EOP+on/AMk/+2PjGivuqiv6V/4iR/1Df+T/AP2p6v8AY39/8P8AgnwrRX3VRR/xEj/qG/8AJ/8A7UP7G/v/AIf8E+Fa9qr6Ar5vrCtxv9dt+4tb+9ff/t1dj2cpxP8AYvPpz89vK1r+vc0KKz6Kx/1m/wCnX4/8A9n/AFr/AOnX/k3/AADQorPoo/1m/wCnX4/8AP8AWv8A6df+Tf8AAPqmiiiv4vPiQooooAK4qu1riq9nKPt/L9T38j+38v1CiiivaPeCiiigDcooor9bPCCiiigAr5vr6Qr5vrswnU48Z0Ciiiuw4gooooA+qaKKK/lkwCiiigAriq7WuKr2co+38v1PfyP7fy/UKKKK9o94KKKKANyiiiv1s8IKKKKACvm+vpCvm+uzCdTjxnQKKKK7DiCiiigD/9k="}, {"name": "images.tar.gz/a/24.png", "expected": "a", "predicted": "b", "loss": 0.9582818, "remark": null, "hasBoxes": false, "confidence": 0.6164486, "text": null, "picture": "/9j/4AAQSkZJRgABAQAAAQABAAD/2wBDAAUDBAQEAwUEBAQFBQUGBwwIBwcHBw8LCwkMEQ8SEhEPERETFhwXExQaFRERGCEYGh0dHx8fExciJCIeJBweHx7/2wBDAQUFBQcGBw4ICA4eFBEUHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh7/wAARCACgAKADASIAAhEBAxEB/8QAHwAAAQUBAQEBAQEAAAAAAAAAAAECAwQFBgcICQoL/8QAtRAAAgEDAwIEAwUFBAQAAAF9AQIDAAQRBRIhMUEGE1FhByJxFDKBkaEII0KxwRVS0fAkM2JyggkKFhcYGRolJicoKSo0NTY3ODk6Q0RFRkdISUpTVFVWV1hZWmNkZWZnaGlqc3R1dnd4eXqDhIWGh4iJipKTlJWWl5iZmqKjpKWmp6ipqrKztLW2t7i5usLDxMXGx8jJytLT1NXW19jZ2uHi4+Tl5ufo6erx8vP09fb3+Pn6/8QAHwEAAwEBAQEBAQEBAQAAAAAAAAECAwQFBgcICQoL/8QAtREAAgECBAQDBAcFBAQAAQJ3AAECAxEEBSExBhJBUQdhcRMiMoEIFEKRobHBCSMzUvAVYnLRChYkNOEl8RcYGRomJygpKjU2Nzg5OkNERUZHSElKU1RVVldYWVpjZGVmZ2hpanN0dXZ3eHl6goOEhYaHiImKkpOUlZaXmJmaoqOkpaanqKmqsrO0tba3uLm6wsPExcbHyMnK0tPU1dbX2Nna4uPk5ebn6Onq8vP09fb3+Pn6/9oADAMBAAIRAxEAPwDgaKKK/o4/fgooooAK9JrzavSa/NPET/mG/wC3/wD20/K/E3/mF/7f/wDbAooor80PyoKKKKAOOoooruP1UKKKKACuTrrK5OvseE/+X3/bv6nyHFX/AC6/7e/QKKKK+xPkQooooA1KKKK+mP6xCiiigAr0mvNq9Jr808RP+Yb/ALf/APbT8r8Tf+YX/t//ANsCiiivzQ/KgooooA46iiiu4/VQooooAK5Ousrk6+x4T/5ff9u/qfIcVf8ALr/t79Aooor7E+RCiiigDUor2SivN/1z/wCnP/k3/wBqfpv/ABFv/qE/8qf/AGh43RXslFH+uf8A05/8m/8AtQ/4i3/1Cf8AlT/7Q8br0mtup6+R4qzj+1PZe5y8vN1vvbyXY+Y4k4x/t/2f7nk5L/ave9v7qtaxztFdFRXyPKfMfWPI52iuioo5Q+seR5ZRX0xRXmf25/07/H/gH6t7fyPmeivpiij+3P8Ap3+P/AD2/kfM9cnX2JX5+19/wNj/AK17f3bW5ev+LyPl+JH7X2fS1/0O+orgaK/QOY+Y9j5nfUVwNFHMHsfM+tqKKK/NzwgooooAKnqCp68/H/Z+f6G9HqFFFFecbBRRRQB6LRRRXxR+rhRRRQAV+ftfoFX5+1+neHP/ADE/9uf+3Hz+e/8ALv5/oFFFFfpp8+FFFFAH1tRRRX50fNhRRRQAVPUFT15+P+z8/wBDej1CiiivONgooooA9Fooor4o/VwooooAK/P2v0Cr8/a/TvDn/mJ/7c/9uPn89/5d/P8AQKKKK/TT58KKKKAPt2iiivwQ/oAKKKKACvkqvrWvkqvfyP8A5efL9T4Djn/lx/29/wC2hRRRXvnwIUUUUAezUUUV/O5+mhRRRQAVxldnXGV9rwf/AMvv+3f/AG49fKvt/L9Qooor7U9cKKKKAPoKiiivnygooooAK+Sq+ta+Sq9/I/8Al58v1PgOOf8Alx/29/7aFFFFe+fAhRRRQB7NRRRX87n6aFFFFABXGV2dcZX2vB//AC+/7d/9uPXyr7fy/UKKKK+1PXCiiigD6Cor49orb/V3/p5+H/BPhP8AXf8A6cf+Tf8A2p9hUV8e0Uf6u/8ATz8P+CH+u/8A04/8m/8AtT7Cr5KqlWlXuZLw/wAvP+87dPXzE/8AjKv+nfs/+3r83/gNrcvnuRUVLRXuf2F/08/D/gk/6j/9P/8AyX/7YioqWij+wv8Ap5+H/BD/AFH/AOn/AP5L/wDbHsNFVqK/lixx/wBs/wBz8f8AgFmiq1FFg/tn+5+P/ALNcZXVV01fZ8Ivl9t/27/7cePm3iJ/q/yf7Nz89/t8tuW3913vc8vor1CivsvaHj/8Rv8A+oH/AMqf/czy+ivUKKPaB/xG/wD6gf8Ayp/9zPm+iiivrygooooAK0qza0q9rKPt/L9T7zgn/l//ANu/+3BRRRXsn3gUUUUAesUUUV/HJ+MhRRRQAV01czXTV9hwn/y9/wC3f1PzfxB/5h/+3/8A20KKKK+wPzgKKKKAPm+iiivsz99CiiigArSrNrSr2so+38v1PvOCf+X/AP27/wC3BRRRXsn3gUUUUAesUUUV/HJ+MhRRRQAV01czXTV9hwn/AMvf+3f1PzfxB/5h/wDt/wD9tCiiivsD84CiiigD/9k="}, {"name": "images.tar.gz/a/38.png", "expected": "a", "predicted": "b", "loss": 0.9547042, "remark": null, "hasBoxes": false, "confidence": 0.615074, "text": null, "picture": "/9j/4AAQSkZJRgABAQAAAQABAAD/2wBDAAUDBAQEAwUEBAQFBQUGBwwIBwcHBw8LCwkMEQ8SEhEPERETFhwXExQaFRERGCEYGh0dHx8fExciJCIeJBweHx7/2wBDAQUFBQcGBw4ICA4eFBEUHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh7/wAARCACgAKADASIAAhEBAxEB/8QAHwAAAQUBAQEBAQEAAAAAAAAAAAECAwQFBgcICQoL/8QAtRAAAgEDAwIEAwUFBAQAAAF9AQIDAAQRBRIhMUEGE1FhByJxFDKBkaEII0KxwRVS0fAkM2JyggkKFhcYGRolJicoKSo0NTY3ODk6Q0RFRkdISUpTVFVWV1hZWmNkZWZnaGlqc3R1dnd4eXqDhIWGh4iJipKTlJWWl5iZmqKjpKWmp6ipqrKztLW2t7i5usLDxMXGx8jJytLT1NXW19jZ2uHi4+Tl5ufo6erx8vP09fb3+Pn6/8QAHwEAAwEBAQEBAQEBAQAAAAAAAAECAwQFBgcICQoL/8QAtREAAgECBAQDBAcFBAQAAQJ3AAECAxEEBSExBhJBUQdhcRMiMoEIFEKRobHBCSMzUvAVYnLRChYkNOEl8RcYGRomJygpKjU2Nzg5OkNERUZHSElKU1RVVldYWVpjZGVmZ2hpanN0dXZ3eHl6goOEhYaHiImKkpOUlZaXmJmaoqOkpaanqKmqsrO0tba3uLm6wsPExcbHyMnK0tPU1dbX2Nna4uPk5ebn6Onq8vP09fb3+Pn6/9oADAMBAAIRAxEAPwD0iiiivqD5wKKKKACtqsWtquXE9D4jjH/lz/29/wC2hRRRXMfEhRRRQB4bRRRXqn7gFFFFABXTVzNdNXx/Fn/Lr/t79DGt0CiiivjzAKKKKAOyooor9eOoKKKKACtqsWtquXE9D4jjH/lz/wBvf+2hRRRXMfEhRRRQB4bRRRXqn7gFFFFABXTVzNdNXx/Fn/Lr/t79DGt0CiiivjzAKKKKAOyoqlRX7X9T8xfWvIu0VSoo+p+YfWvIu1tVzFfNVdFDI/rl/ftbyvv8zz8dk39t8vv8nJfpe9/mux9eUV8h0V0f6p/9Pf8AyX/gnB/qF/1Ef+S//bH15RXyHRR/qn/09/8AJf8Agh/qF/1Ef+S//bHpVFbdFfCf27/07/H/AIB+1/6j/wDT/wD8l/8AtjEorboo/t3/AKd/j/wA/wBR/wDp/wD+S/8A2xiV01VK2648VT/tm2vJyfO9/u7Gc+Beb/l//wCS/wD2xn0VoUVyf6s/9Pfw/wCCZ/6hf9RH/kv/ANsZ9FaFFH+rP/T38P8Agh/qF/1Ef+S//bGrRRRX6efl4UUUUAFfNVfStfNVezlH2/l+p7GU/b+X6hRRRXtHsBRRRQB7LRRRX86H7KFFFFABW3WJW3Xs5R9v5fqJhRRRXtAFFFFAGrRRRX0p/NYUUUUAFfNVfStfNVezlH2/l+p7GU/b+X6hRRRXtHsBRRRQB7LRRRX86H7KFFFFABW3WJW3Xs5R9v5fqJhRRRXtAFFFFAHm1FFFeKeOFFFFABXIV19chXhZ19j5/oc9foFFFFeGYBRRRQB6xRRRXxR+eBRRRQAVPUFT1pTPhuM/+XP/AG9/7aFFFFaHwwUUUUAcfRRRX7Mf2IFFFFABXIV19chXhZ19j5/oc9foFFFFeGYBRRRQB6xRRRXxR+eBRRRQAVPUFT1pTPhuM/8Alz/29/7aFFFFaHwwUUUUAcfRXAUV/Tn+p3/T7/yX/wC2P7N+reZ39FcBRR/qd/0+/wDJf/tg+reZ39chWfX6AV+eceYD+xfq/vc/PzdLWty+vc8rNKn1Xl0ve/6HwfRX3hRX57/an938f+AeT/aP938f+AfB9FfeFFH9qf3fx/4Af2j/AHfx/wCAfM9FfN1FdX+rP/T38P8Agnzn1PzPpGivm6ij/Vn/AKe/h/wQ+p+Z9I1PXzPT6f8Aq7y/8vPw/wCCeXmXCX9s8v77k5L/AGb3vb+8ux9K0V81UUf2B/08/D/gnmf8Qw/6iv8AyT/7c+laK+aqKP7A/wCnn4f8EP8AiGH/AFFf+Sf/AG501FFFf1efv4UUUUAFfoBX5/1+gFfi/i9/zB/9xP8A2w+b4h/5d/P9Aooor8XPmwooooA/Naiiiv0ogKKKKACn0yn1Ez0cv+18v1CiiioPSCiiigDpqKKK/ow+oCiiigAr9AK/P+v0Ar8X8Xv+YP8A7if+2HzfEP8Ay7+f6BRRRX4ufNhRRRQB+a1FFFfpRAUUUUAFPplPqJno5f8Aa+X6hRRRUHpBRRRQB//Z"}, {"name": "images.tar.gz/a/14.png", "expected": "a", "predicted": "b", "loss": 0.8926781, "remark": null, "hasBoxes": false, "confidence": 0.5904426, "text": null, "picture": "/9j/4AAQSkZJRgABAQAAAQABAAD/2wBDAAUDBAQEAwUEBAQFBQUGBwwIBwcHBw8LCwkMEQ8SEhEPERETFhwXExQaFRERGCEYGh0dHx8fExciJCIeJBweHx7/2wBDAQUFBQcGBw4ICA4eFBEUHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh7/wAARCACgAKADASIAAhEBAxEB/8QAHwAAAQUBAQEBAQEAAAAAAAAAAAECAwQFBgcICQoL/8QAtRAAAgEDAwIEAwUFBAQAAAF9AQIDAAQRBRIhMUEGE1FhByJxFDKBkaEII0KxwRVS0fAkM2JyggkKFhcYGRolJicoKSo0NTY3ODk6Q0RFRkdISUpTVFVWV1hZWmNkZWZnaGlqc3R1dnd4eXqDhIWGh4iJipKTlJWWl5iZmqKjpKWmp6ipqrKztLW2t7i5usLDxMXGx8jJytLT1NXW19jZ2uHi4+Tl5ufo6erx8vP09fb3+Pn6/8QAHwEAAwEBAQEBAQEBAQAAAAAAAAECAwQFBgcICQoL/8QAtREAAgECBAQDBAcFBAQAAQJ3AAECAxEEBSExBhJBUQdhcRMiMoEIFEKRobHBCSMzUvAVYnLRChYkNOEl8RcYGRomJygpKjU2Nzg5OkNERUZHSElKU1RVVldYWVpjZGVmZ2hpanN0dXZ3eHl6goOEhYaHiImKkpOUlZaXmJmaoqOkpaanqKmqsrO0tba3uLm6wsPExcbHyMnK0tPU1dbX2Nna4uPk5ebn6Onq8vP09fb3+Pn6/9oADAMBAAIRAxEAPwDy+iiivpjzAooooAK72uCrva+dz/8A5d/P9D5zP/8Al38/0CiiivnT50KKKKAPc6KKK/Lz9WCiiigAr5Rr6ur5Rr9f8Kf+Yv8A7c/9vJkFFFFfr5IUUUUANooor5U4gooooAK72uCrva+dz/8A5d/P9D5zP/8Al38/0CiiivnT50KKKKAPc6KKK/Lz9WCiiigAr5Rr6ur5Rr9f8Kf+Yv8A7c/9vJkFFFFfr5IUUUUANoryyivF+o/3vwOn+y/7/wCH/BPU6K8soo+o/wB78A/sv+/+H/BPU672vm+vvGvj+K4/VvZdb836Hx/FeH+rey1vfm/Q8eor2GivkPrPkfH+08jx6ivYaKPrPkHtPI0qK+QqK+f/ANXf+nn4f8E/pv8A1G/6f/8Akv8A9sfXtFfIVFH+rv8A08/D/gh/qN/0/wD/ACX/AO2Pr2vlGqFfcVfY8JYj+wPbac/Py+VrX9b3ufL8SZP/AGN7L3+fnv0ta1vN9z4sor7Tor7L/XH/AKc/+Tf/AGp8v9a8j4sor7Too/1x/wCnP/k3/wBqH1ryPzXooor6s+sCiiigAr7xr4Or7xr4Pjb/AJcf9vf+2nwPHH/Lj/t7/wBtCiiivgz4EKKKKAPlSiiivQP7fCiiigAr7ir4dr7iq4H5l4jf8w3/AG//AO2hRRRVn5kFFFFAH5r0UUV+xH24UUUUAFfeNfB1feNfB8bf8uP+3v8A20+B44/5cf8Ab3/toUUUV8GfAhRRRQB8qUUUV6B/b4UUUUAFfcVfDtfcVXA/MvEb/mG/7f8A/bQoooqz8yCiiigDnKKKK/Cj9nCiiigArz+vQK8/r9c8LP8AmK/7c/8Abz838Qf+Yf8A7f8A/bQooor9bPzgKKKKAOjooor2T83CiiigAryqvVa8qr5Lin/l1/29+h9Nw7/y8+X6hRRRXyJ9KFFFFAHuVFFFfhR/RgUUUUAFef16BXn9frnhZ/zFf9uf+3n5v4g/8w//AG//AO2hRRRX62fnAUUUUAdHRRRXsn5uFFFFABXlVeq15VXyXFP/AC6/7e/Q+m4d/wCXny/UKKKK+RPpQooooA9yoryKivy3+wP+nn4f8E/qD+zf734f8E9doryKij+wP+nn4f8ABD+zf734f8E9drz+sKvcK9vJs6/1T5/c9r7W3Xlty38pXvzeWx+aeIeA5fq/vfz9P8PmeWUV6nRXuf8AEVP+oT/yf/7Q/Nfqf948sor1Oij/AIip/wBQn/k//wBoH1P+8cfRXz1RX1//ABEH/qH/APJ//tT7P/iAf/Uw/wDKX/3Q+haK+eqKP+Ig/wDUP/5P/wDah/xAP/qYf+Uv/uh9C15VXH11VXDNP9Yfsez9n581+b5K1rHPX8LP7At/tXPz/wBy1rf9vu97k1FQ0Vp/Y/8Af/D/AIJz/wCq3/T3/wAl/wCCTUVDRR/Y/wDf/D/gh/qt/wBPf/Jf+CbdFFFfmh/QwUUUUAFe4V4fXuFfN8Q/8u/n+h+Y+I3/ADDf9v8A/toUUUV82fmIUUUUAfJVFFFfop/V4UUUUAFdVXK11VfacIf8vv8At3/24+J4x/5c/wDb3/toUUUV9ofFBRRRQBt0UUV+NH6wFFFFABXuFeH17hXzfEP/AC7+f6H5j4jf8w3/AG//AO2hRRRXzZ+YhRRRQB8lUUUV+in9XhRRRQAV1VcrXVV9pwh/y+/7d/8Abj4njH/lz/29/wC2hRRRX2h8UFFFFAH/2Q=="}, {"name": "images.tar.gz/a/28.png", "expected": "a", "predicted": "b", "loss": 0.8846347, "remark": null, "hasBoxes": false, "confidence": 0.5871351, "text": null, "picture": "/9j/4AAQSkZJRgABAQAAAQABAAD/2wBDAAUDBAQEAwUEBAQFBQUGBwwIBwcHBw8LCwkMEQ8SEhEPERETFhwXExQaFRERGCEYGh0dHx8fExciJCIeJBweHx7/2wBDAQUFBQcGBw4ICA4eFBEUHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh7/wAARCACgAKADASIAAhEBAxEB/8QAHwAAAQUBAQEBAQEAAAAAAAAAAAECAwQFBgcICQoL/8QAtRAAAgEDAwIEAwUFBAQAAAF9AQIDAAQRBRIhMUEGE1FhByJxFDKBkaEII0KxwRVS0fAkM2JyggkKFhcYGRolJicoKSo0NTY3ODk6Q0RFRkdISUpTVFVWV1hZWmNkZWZnaGlqc3R1dnd4eXqDhIWGh4iJipKTlJWWl5iZmqKjpKWmp6ipqrKztLW2t7i5usLDxMXGx8jJytLT1NXW19jZ2uHi4+Tl5ufo6erx8vP09fb3+Pn6/8QAHwEAAwEBAQEBAQEBAQAAAAAAAAECAwQFBgcICQoL/8QAtREAAgECBAQDBAcFBAQAAQJ3AAECAxEEBSExBhJBUQdhcRMiMoEIFEKRobHBCSMzUvAVYnLRChYkNOEl8RcYGRomJygpKjU2Nzg5OkNERUZHSElKU1RVVldYWVpjZGVmZ2hpanN0dXZ3eHl6goOEhYaHiImKkpOUlZaXmJmaoqOkpaanqKmqsrO0tba3uLm6wsPExcbHyMnK0tPU1dbX2Nna4uPk5ebn6Onq8vP09fb3+Pn6/9oADAMBAAIRAxEAPwDjaKKK+uPbCiiigAr69r5Cr69rws7+x8/0PmOJP+Xfz/QKKKK8E+YCiiigDxeiiiuo/GgooooAKhqaoa+Y4k/5d/P9D9i8J/8AmL/7c/8Abwooor5c/YQooooA8wooor+gDzwooooAK+va+Qq+va8LO/sfP9D5jiT/AJd/P9AooorwT5gKKKKAPF6KKK6j8aCiiigAqGpqhr5jiT/l38/0P2Lwn/5i/wDtz/28KKKK+XP2EKKKKAPMKKzKK/oA+S/tr+5+P/ANOisyigP7a/ufj/wDTr69r4vr6dr5riKv7L2el73/AEH9V/tvrycnzvf7ux2dFcZRXzP1/wDu/iH+qP8A0+/8l/8Atjs6K4yij6//AHfxD/VH/p9/5L/9scVRVqis/wC2/wC5+P8AwD8C/sf+/wDh/wAEq0Vaoo/tv+5+P/AD+x/7/wCH/BKtQ1oV8z17eT8Pf628/wC89l7K3TmvzX842ty+e5+t+FuXey+te9e/J0/x+Z9EUV870V7X/EI/+oz/AMp//bn619U8z6Ior53oo/4hH/1Gf+U//tw+qeZ01FFFe0flQUUUUAFfTtfMVfTtfJcU/wDLr/t79D6jhv8A5e/L9Qooor5E+oCiiigDlKKKK84/moKKKKACvmevpivmev1zws/5iv8Atz/28/U/DT/mJ/7c/wDbwooor9cP1MKKKKAOmooor8zPx4KKKKACvp2vmKvp2vkuKf8Al1/29+h9Rw3/AMvfl+oUUUV8ifUBRRRQBylFFFecfzUFFFFABXzPX0xXzPX654Wf8xX/AG5/7efqfhp/zE/9uf8At4UUUV+uH6mFFFFAH2rRRRX+e5+dBRRRQAU+mU+mikFFFFUUFFFFAH530UUV/RB9QFFFFABX1XXypX1XXynE3/Lr/t79DxM4+x8/0CiiivlTxQooooA9iooor4k6QooooAKfTKfTRSCiiiqKCiiigD876KKK/og+oCiiigAr6rr5Ur6rr5Tib/l1/wBvfoeJnH2Pn+gUUUV8qeKFFFFAHsVFbFFep/xDz/qI/wDJP/tjk/tP+7+P/AMeitiij/iHn/UR/wCSf/bB/af938f+AY9PrVr5Fr1Mt8K/rvN/tdrW+xfe/wDfXY48Xn/1a37u9/P/AIB9S0V8tUV6n/EGv+o3/wAp/wD25x/61/8ATr/yb/gH1LRXy1RR/wAQa/6jf/Kf/wBuH+tf/Tr/AMm/4B4pRX2nRXj/AOtn/Tn/AMm/4B73+un/AE4/8m/+1PiyivtOij/Wz/pz/wCTf8AP9dP+nH/k3/2p8WV9V11FeRUe1/t3pycnzvf7ux6GAx39u83u8nJbre9/u7Ha0VxVFP8A1e/6efh/wT0P7G/v/h/wTtaK4qij/V7/AKefh/wQ/sb+/wDh/wAE+r6KKK+5PhAooooAK+Ra+uq+Ra+n4c/5efL9Txs2+x8/0CiiivpjxgooooA9oooor+Rz0wooooAK8ir12vIq+r4Y/wCXv/bv6n3fBX/L/wD7d/8Abgooor6w+6CiiigD6vooor1D8pCiiigAr5Fr66r5Fr6fhz/l58v1PGzb7Hz/AECiiivpjxgooooA9oooor+Rz0wooooAK8ir12vIq+r4Y/5e/wDbv6n3fBX/AC//AO3f/bgooor6w+6CiiigD//Z"}, {"name": "images.tar.gz/a/22.png", "expected": "a", "predicted": "b", "loss": 0.8625487, "remark": null, "hasBoxes": false, "confidence": 0.5779151, "text": null, "picture": "/9j/4AAQSkZJRgABAQAAAQABAAD/2wBDAAUDBAQEAwUEBAQFBQUGBwwIBwcHBw8LCwkMEQ8SEhEPERETFhwXExQaFRERGCEYGh0dHx8fExciJCIeJBweHx7/2wBDAQUFBQcGBw4ICA4eFBEUHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh7/wAARCACgAKADASIAAhEBAxEB/8QAHwAAAQUBAQEBAQEAAAAAAAAAAAECAwQFBgcICQoL/8QAtRAAAgEDAwIEAwUFBAQAAAF9AQIDAAQRBRIhMUEGE1FhByJxFDKBkaEII0KxwRVS0fAkM2JyggkKFhcYGRolJicoKSo0NTY3ODk6Q0RFRkdISUpTVFVWV1hZWmNkZWZnaGlqc3R1dnd4eXqDhIWGh4iJipKTlJWWl5iZmqKjpKWmp6ipqrKztLW2t7i5usLDxMXGx8jJytLT1NXW19jZ2uHi4+Tl5ufo6erx8vP09fb3+Pn6/8QAHwEAAwEBAQEBAQEBAQAAAAAAAAECAwQFBgcICQoL/8QAtREAAgECBAQDBAcFBAQAAQJ3AAECAxEEBSExBhJBUQdhcRMiMoEIFEKRobHBCSMzUvAVYnLRChYkNOEl8RcYGRomJygpKjU2Nzg5OkNERUZHSElKU1RVVldYWVpjZGVmZ2hpanN0dXZ3eHl6goOEhYaHiImKkpOUlZaXmJmaoqOkpaanqKmqsrO0tba3uLm6wsPExcbHyMnK0tPU1dbX2Nna4uPk5ebn6Onq8vP09fb3+Pn6/9oADAMBAAIRAxEAPwDhaKKK9I+jCiiigAr0WvOq9Fr6Ph//AJefL9T0sv8AtfL9Qooor6M9EKKKKAHUUUV8yUFFFFABX0TXztX0TXx3Fn/Ln/t79D5Xib/l1/29+gUUUV8cfKBRRRQB8X0UUV+hH2AUUUUAFei151XotfR8P/8ALz5fqell/wBr5fqFFFFfRnohRRRQA6iiivmSgooooAK+ia+dq+ia+O4s/wCXP/b36HyvE3/Lr/t79Aooor44+UCiiigD4vorz6ivpP7b/ufj/wAA/XP9V/8Ap7/5L/wT0GivPqKP7b/ufj/wA/1X/wCnv/kv/BPQa9Fr55r2mtqXG39l3/cc3N/eta3/AG6+58txLjf9V/Ze77T2l+vLblt/ivfm8tjdorCorX/iKH/UL/5P/wDaHy//ABEL/qH/APJ//tTdorCoo/4ih/1C/wDk/wD9oH/EQv8AqH/8n/8AtTfor6Lor6P69/d/E7f9d/8Apx/5N/8AanzpRX0XRR9e/u/iH+u//Tj/AMm/+1PnSvomnV45XwfG+cfV/Ye5e/N1/wAPkNZh/b32eTk873v8l2PYaK8eor4P/WP/AKd/j/wB/wBkf3/w/wCCew0V49RR/rH/ANO/x/4Af2R/f/D/AIJ8n0UUV9YftwUUUUAFe014tXtNePm32Pn+h+OeLX/MJ/3E/wDbAooorxz8cCiiigD6qooor9tPZCiiigArxyvY68cr838Qf+Yf/t//ANtPrOF/+Xv/AG7+oUUUV+bn1gUUUUAfJ9FFFfqZ+qhRRRQAV7TXi1e014+bfY+f6H454tf8wn/cT/2wKKKK8c/HAooooA+qqKKK/bT2QooooAK8cr2OvHK/N/EH/mH/AO3/AP20+s4X/wCXv/bv6hRRRX5ufWBRRRQB5BRRRX9xn70FFFFABXj1ew149WdQ/PeO/wDlx/29/wC2hRRRWZ+fBRRRQB9N0UUV84fggUUUUAFcpXV1ylfmXiN/zDf9v/8Atp/QHgV/zH/9wv8A3IFFFFfmJ/QIUUUUAUKKKK/sYgKKKKACvHq9hrx6s6h+e8d/8uP+3v8A20KKKKzPz4KKKKAPpuiiivnD8ECiiigArlK6uuUr8y8Rv+Yb/t//ANtP6A8Cv+Y//uF/7kCiiivzE/oEKKKKAKFFVqK/qz+2P7n4/wDAPM+v/wB38SzRVaij+2P7n4/8APr/APd/Es149XrFenV52P4k+rcv7u979fTyPzbxCzX2X1f3L35+v+HyPlmivqaivO/1v/6c/wDk3/2p+bf25/c/H/gHyzRX1NRR/rf/ANOf/Jv/ALUP7c/ufj/wCpRXjlFeP/rN/wBOvx/4Bp/xCf8A6i//ACT/AO3PY6K8coo/1m/6dfj/AMAP+IT/APUX/wCSf/bnsdcpXD19S152Py3/AFq5fe9n7O/TmvzfONrcvnudmFzP/iF9/d+sfWPP2fL7P5Tvfn8rW6308Sor22ivP/4ht/1E/wDkn/2x1/8AEff+pf8A+Vf/ALmeJUV7bRR/xDb/AKif/JP/ALYP+I+/9S//AMq//cz56ooor9BP2cKKKKACvTq8xr06vBzv7Hz/AEPy/wASf+Yb/t//ANtCiiivBPy8KKKKAPEaKKK4T+gwooooAK+pa+Wq+pa+t4W/5e/9u/qfivjB/wAwf/cT/wBsCiiivrT8UCiiigD56ooorzz+8gooooAK9OrzGvTq8HO/sfP9D8v8Sf8AmG/7f/8AbQooorwT8vCiiigDxGiiiuE/oMKKKKACvqWvlqvqWvreFv8Al7/27+p+K+MH/MH/ANxP/bAooor60/FAooooA//Z"}, {"name": "images.tar.gz/a/32.png", "expected": "a", "predicted": "b", "loss": 0.8098906, "remark": null, "hasBoxes": false, "confidence": 0.5550932, "text": null, "picture": "/9j/4AAQSkZJRgABAQAAAQABAAD/2wBDAAUDBAQEAwUEBAQFBQUGBwwIBwcHBw8LCwkMEQ8SEhEPERETFhwXExQaFRERGCEYGh0dHx8fExciJCIeJBweHx7/2wBDAQUFBQcGBw4ICA4eFBEUHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh7/wAARCACgAKADASIAAhEBAxEB/8QAHwAAAQUBAQEBAQEAAAAAAAAAAAECAwQFBgcICQoL/8QAtRAAAgEDAwIEAwUFBAQAAAF9AQIDAAQRBRIhMUEGE1FhByJxFDKBkaEII0KxwRVS0fAkM2JyggkKFhcYGRolJicoKSo0NTY3ODk6Q0RFRkdISUpTVFVWV1hZWmNkZWZnaGlqc3R1dnd4eXqDhIWGh4iJipKTlJWWl5iZmqKjpKWmp6ipqrKztLW2t7i5usLDxMXGx8jJytLT1NXW19jZ2uHi4+Tl5ufo6erx8vP09fb3+Pn6/8QAHwEAAwEBAQEBAQEBAQAAAAAAAAECAwQFBgcICQoL/8QAtREAAgECBAQDBAcFBAQAAQJ3AAECAxEEBSExBhJBUQdhcRMiMoEIFEKRobHBCSMzUvAVYnLRChYkNOEl8RcYGRomJygpKjU2Nzg5OkNERUZHSElKU1RVVldYWVpjZGVmZ2hpanN0dXZ3eHl6goOEhYaHiImKkpOUlZaXmJmaoqOkpaanqKmqsrO0tba3uLm6wsPExcbHyMnK0tPU1dbX2Nna4uPk5ebn6Onq8vP09fb3+Pn6/9oADAMBAAIRAxEAPwD0CiiivoD9gCiiigAqxVerFefj/s/M8zMfs/P9AooorzzzAooooA+JKKKK+zPyIKKKKACvvWvgqvvWuPF9D4zi7/lz/wBvf+2hRRRXGfGhRRRQBztFFFan90BRRRQAVYqvVivPx/2fmeZmP2fn+gUUUV555gUUUUAfElFFFfZn5EFFFFABX3rXwVX3rXHi+h8Zxd/y5/7e/wDbQooorjPjQooooA52irFFfPf6xf8ATv8AH/gH9of2t/c/H/gFeirFFH+sX/Tv8f8AgB/a39z8f+AV6sUV5TXn4/iL4f3ffr/wDhxuY+05fd/H/gHq1FeU0V5/+sf/AE7/AB/4Bw/XP7p6tRXlNFH+sf8A07/H/gB9c/unz1RXvFFfrFz85+reZ4PRXvFFFw+reZ4PX3rXgVerV87n+a/UPZ+5zc1+ttreT7lLgj/WP/l/7P2f93mvzf8Abytax09FcxRXzv8ArT/06/8AJv8AgD/4gz/1G/8AlP8A+3OnormKKP8AWn/p1/5N/wAAP+IM/wDUb/5T/wDty7RRRXjH6OFFFFABXlNerV5TXnY/7Pz/AEObEdAooorzjmCiiigClRRRX7+fIhRRRQAV6tXlNerV8Pxn/wAuf+3v/bT7Xg//AJff9u/+3BRRRXw59qFFFFAF2iiivTPlQooooAK8pr1avKa87H/Z+f6HNiOgUUUV5xzBRRRQBSooor9/PkQooooAK9WrymvVq+H4z/5c/wDb3/tp9rwf/wAvv+3f/bgooor4c+1CiiigD5qooor9mPx8KKKKACtisetivquGf+Xv/bv6mNXoFFFFfVmIUUUUAdLRRRX86n6uFFFFABXT1zFdPXq5Z9r5fqa0uoUUUV6psFFFFAHjdFFFdZ+UhRRRQAVsVj1sV9Vwz/y9/wC3f1MavQKKKK+rMQooooA6Wiiiv51P1cKKKKACunrmK6evVyz7Xy/U1pdQooor1TYKKKKAPG6K+zaK5P7U/u/j/wAA/BP9Yf8Ap3+P/APjKivs2ij+1P7v4/8AAD/WH/p3+P8AwD4yrYr61rGrz8f4k/6r8v8As3tPaX+3y25f+3ZXvzeWx34LH/Xub3bWt1vv93Y+Y6K+nKK8/wD4j7/1L/8Ayr/9zO72Z8x0V9OUUf8AEff+pf8A+Vf/ALmHszwiiuOor9D/ANRP+n//AJL/APbG/wDxEX/qG/8AJ/8A7U7GiuOoo/1E/wCn/wD5L/8AbB/xEX/qG/8AJ/8A7U7Gunryevpyonwz/Z//AC95ubytt833OLGeK31K3+yXv/ftt/24+553RXolFZ/2f/e/D/gnF/xGb/qC/wDKn/2h53RXolFH9n/3vw/4If8AEZv+oL/yp/8AaHS0UUV8cfIBRRRQAVjVs1jV+aeIf/MP/wBv/wDtp9Hw/wD8vPl+oUUUV+an0YUUUUAfK9FFFf6HH5sFFFFABX05XzHX05XiZz9j5/oeBnn/AC7+f6BRRRXiHz4UUUUAdLRRRX54foQUUUUAFY1bNY1fmniH/wAw/wD2/wD+2n0fD/8Ay8+X6hRRRX5qfRhRRRQB8r0UUV/ocfmwUUUUAFfTlfMdfTleJnP2Pn+h4Gef8u/n+gUUUV4h8+FFFFAH/9k="}, {"name": "images.tar.gz/a/16.png", "expected": "a", "predicted": "b", "loss": 0.784833, "remark": null, "hasBoxes": false, "confidence": 0.5438041, "text": null, "picture": "/9j/4AAQSkZJRgABAQAAAQABAAD/2wBDAAUDBAQEAwUEBAQFBQUGBwwIBwcHBw8LCwkMEQ8SEhEPERETFhwXExQaFRERGCEYGh0dHx8fExciJCIeJBweHx7/2wBDAQUFBQcGBw4ICA4eFBEUHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh7/wAARCACgAKADASIAAhEBAxEB/8QAHwAAAQUBAQEBAQEAAAAAAAAAAAECAwQFBgcICQoL/8QAtRAAAgEDAwIEAwUFBAQAAAF9AQIDAAQRBRIhMUEGE1FhByJxFDKBkaEII0KxwRVS0fAkM2JyggkKFhcYGRolJicoKSo0NTY3ODk6Q0RFRkdISUpTVFVWV1hZWmNkZWZnaGlqc3R1dnd4eXqDhIWGh4iJipKTlJWWl5iZmqKjpKWmp6ipqrKztLW2t7i5usLDxMXGx8jJytLT1NXW19jZ2uHi4+Tl5ufo6erx8vP09fb3+Pn6/8QAHwEAAwEBAQEBAQEBAQAAAAAAAAECAwQFBgcICQoL/8QAtREAAgECBAQDBAcFBAQAAQJ3AAECAxEEBSExBhJBUQdhcRMiMoEIFEKRobHBCSMzUvAVYnLRChYkNOEl8RcYGRomJygpKjU2Nzg5OkNERUZHSElKU1RVVldYWVpjZGVmZ2hpanN0dXZ3eHl6goOEhYaHiImKkpOUlZaXmJmaoqOkpaanqKmqsrO0tba3uLm6wsPExcbHyMnK0tPU1dbX2Nna4uPk5ebn6Onq8vP09fb3+Pn6/9oADAMBAAIRAxEAPwD58ooor+oj1gooooAK9LrzSvS6/OeP/wDmH/7e/wDbTuwf2gooor85O4KKKKANiiiivLP54CiiigAr6Fr56r6FroodTOoFFFFdBmFFFFAHwvRRRX9IH7mFFFFABXpdeaV6XX5zx/8A8w//AG9/7ad2D+0FFFFfnJ3BRRRQBsUUUV5Z/PAUUUUAFfQtfPVfQtdFDqZ1AoooroMwooooA+F6K9Dor7b/AIij/wBQv/k//wBof0T/AGX/AHvw/wCCeeUV6HRR/wARR/6hf/J//tA/sv8Avfh/wTzyvS6r121ZzzX/AFt+x7L2XnzX5vlG1uXz3OLGVP7Ntpzc3y2+/ucjRXXUVH+rP/T3/wAl/wCCcX9uf9O/x/4ByNFddRR/qz/09/8AJf8Agh/bn/Tv8f8AgGTRXrdFfN/2N/f/AA/4J+Je28jySivW6KP7G/v/AIf8EPbeR5JX0LXK18VVx4uh9Stre/y2+/ue7kuT/wBr8/v8vLbpe97+a7H3/RXwBRXJ9b8j3f8AUn/p/wD+S/8A2x9/0V8AUUfW/IP9Sf8Ap/8A+S//AGx61RRRXjn7GFFFFABXbVxNdtX3/A3/AC//AO3f/bj5fiT/AJd/P9Aooor74+YCiiigD0WiiivjD8qCiiigAr4qr7Vr4qrwM8/5d/P9D7/gb/l//wBu/wDtwUUUV4B98FFFFAHrVFFFcZ9OFFFFABXbVxNdtX3/AAN/y/8A+3f/AG4+X4k/5d/P9Aooor74+YCiiigD0WiiivjD8qCiiigAr4qr7Vr4qrwM8/5d/P8AQ+/4G/5f/wDbv/twUUUV4B98FFFFAHvlFFFaHygUUUUAFe6V4XXulaUzzMx+z8/0CiiitDzAooooA+XKKKK/TzAKKKKACvXa8ir12vxjxe/5g/8AuJ/7YfrXhd/zFf8Abn/t4UUUV+Ln6yFFFFAHI0UUV+8H88hRRRQAV7pXhde6VpTPMzH7Pz/QKKKK0PMCiiigD5cooor9PMAooooAK9dryKvXa/GPF7/mD/7if+2H614Xf8xX/bn/ALeFFFFfi5+shRRRQByNFecUV+0fX/7v4n4p/Y39/wDD/gno9FecUUfX/wC7+If2N/f/AA/4J6PXulfIlfZFaU8f/d/E8POcu9jye9e9+np5lKirtFafX/7v4nh/VvMpUVdoo+v/AN38Q+reZ8n0V7/RX3P+sX/Tv8f+Afdf8Q8/6iP/ACT/AO2PAKK9/oo/1i/6d/j/AMAP+Ief9RH/AJJ/9seAV67XRV41X5r4h4j+1Pq+nLy8/nvy+nY6cPX/ANSL6e29t/25bk/8Cvfm8rW63PQ6K88or80/s3+9+H/BOj/iKH/UL/5P/wDaHodFeeUUf2b/AHvw/wCCH/EUP+oX/wAn/wDtDjaKKK/RDoCiiigAr7Ir43r7IrSmfN8Q/wDLv5/oFFFFaHzQUUUUAcdRRRX0h+8hRRRQAV41XsteNV8jxT/y6/7e/Q/N/EH/AJh/+3//AG0KKKK+RPzcKKKKAONooor7A/YAooooAK+yK+N6+yK0pnzfEP8Ay7+f6BRRRWh80FFFFAHHUUUV9IfvIUUUUAFeNV7LXjVfI8U/8uv+3v0PzfxB/wCYf/t//wBtCiiivkT83CiiigD/2Q=="}, {"name": "images.tar.gz/a/10.png", "expected": "a", "predicted": "b", "loss": 0.7822556, "remark": null, "hasBoxes": false, "confidence": 0.5426267, "text": null, "picture": "/9j/4AAQSkZJRgABAQAAAQABAAD/2wBDAAUDBAQEAwUEBAQFBQUGBwwIBwcHBw8LCwkMEQ8SEhEPERETFhwXExQaFRERGCEYGh0dHx8fExciJCIeJBweHx7/2wBDAQUFBQcGBw4ICA4eFBEUHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh7/wAARCACgAKADASIAAhEBAxEB/8QAHwAAAQUBAQEBAQEAAAAAAAAAAAECAwQFBgcICQoL/8QAtRAAAgEDAwIEAwUFBAQAAAF9AQIDAAQRBRIhMUEGE1FhByJxFDKBkaEII0KxwRVS0fAkM2JyggkKFhcYGRolJicoKSo0NTY3ODk6Q0RFRkdISUpTVFVWV1hZWmNkZWZnaGlqc3R1dnd4eXqDhIWGh4iJipKTlJWWl5iZmqKjpKWmp6ipqrKztLW2t7i5usLDxMXGx8jJytLT1NXW19jZ2uHi4+Tl5ufo6erx8vP09fb3+Pn6/8QAHwEAAwEBAQEBAQEBAQAAAAAAAAECAwQFBgcICQoL/8QAtREAAgECBAQDBAcFBAQAAQJ3AAECAxEEBSExBhJBUQdhcRMiMoEIFEKRobHBCSMzUvAVYnLRChYkNOEl8RcYGRomJygpKjU2Nzg5OkNERUZHSElKU1RVVldYWVpjZGVmZ2hpanN0dXZ3eHl6goOEhYaHiImKkpOUlZaXmJmaoqOkpaanqKmqsrO0tba3uLm6wsPExcbHyMnK0tPU1dbX2Nna4uPk5ebn6Onq8vP09fb3+Pn6/9oADAMBAAIRAxEAPwDh6KKK/Yz9DCiiigAq7VKrtfO5/wD8u/n+h62V/a+X6hRRRXzh6oUUUUAfVNFFFfy+fz4FFFFABXllep15ZXtZR9v5fqfR5B/y8+X6hRRRXtH0QUUUUAeOUUUV/WJ6YUUUUAFXapVdr53P/wDl38/0PWyv7Xy/UKKKK+cPVCiiigD6pooor+Xz+fAooooAK8sr1OvLK9rKPt/L9T6PIP8Al58v1CiiivaPogooooA8cor1Oiv1H/iK/wD1Cf8Ak/8A9ocn9uf3Px/4B5ZRXqdFH/EV/wDqE/8AJ/8A7QP7c/ufj/wDyyrtejV4/XsZTxF/rRz/ALv2fs7dea/Nfyja3L57h/rf9Q/5c83N/ett/wBuvubVFYtFex/Zn978P+CH/EQ/+of/AMn/APtTaorFoo/sz+9+H/BD/iIf/UP/AOT/AP2p9h0VLRX4N/qT/wBP/wDyX/7Y+b/sv+9+H/BIqKloo/1J/wCn/wD5L/8AbB/Zf978P+CRV5ZXrFfL1fT8OeHv1n2n+0Wtb7Hr/ePsuEeHfrftv3lrcvS+/N5npNFebUV9N/xDH/qK/wDJP/tz7P8A1O/6ff8Akv8A9sek0V5tRR/xDH/qK/8AJP8A7cP9Tv8Ap9/5L/8AbHc0UUV+Nn4+FFFFABXj9ewV4/X6n4af8xP/AG5/7ceVmn2fn+gUUUV+pHkhRRRQB9kUUUV+Wn3YUUUUAFfL1fUNfL1facI/8vv+3f8A24/Q+A/+Yj/t3/24KKKK+zP0IKKKKAO5ooor+RT+agooooAK8fr2CvH6/U/DT/mJ/wC3P/bjys0+z8/0Ciiiv1I8kKKKKAPsiiiivy0+7CiiigAr5er6hr5er7ThH/l9/wBu/wDtx+h8B/8AMR/27/7cFFFFfZn6EFFFFAH0dRRRX5Af58hRRRQAV8719EV871zYnofoHAv/AC//AO3f/bgooorlP0AKKKKAPMqKKK/qc+fCiiigAr2uvFK9rr5viH/l38/0P0zw6/5if+3P/bgooor5s/TAooooA9qooor8zP4HCiiigAr53r6Ir53rmxPQ/QOBf+X/AP27/wC3BRRRXKfoAUUUUAeZUUUV/U58+FFFFABXtdeKV7XXzfEP/Lv5/ofpnh1/zE/9uf8AtwUUUV82fpgUUUUAe1UV8s0V+VfWfI/n3/iCn/Ub/wCU/wD7ofU1FfLNFH1nyD/iCn/Ub/5T/wDuh9TV871g12ldeEwn1++vLy/Pf7uw1wb/AKqf8vva+1/u8tuX/t6V783lsZNFa1Fdn9g/9PPw/wCCP2/kZNFa1FH9g/8ATz8P+CHt/I8coqtRX7F/rB/07/H/AIBwfVvMs0VWoo/1g/6d/j/wA+reZZr2uvC6+s6/POPePf7J+r/7Pzc3N9q1rcv919z6HIc+/sH2n7vn57dbWtfyfc4Ciu/or87/AOIs/wDUJ/5P/wDaH0P/ABEb/qG/8n/+1OAorv6KP+Is/wDUJ/5P/wDaB/xEb/qG/wDJ/wD7U8EooorQ/QgooooAK7SuLrtK+hyH/l58v1PgOOf+XH/b3/toUUUV9CfAhRRRQB4nRRRXvFhRRRQAV9Z18mV9Z1+OeLX/ADCf9xP/AGw5cT0Ciiivxw5AooooA8Eooor9mP6PCiiigArtK4uu0r6HIf8Al58v1PgOOf8Alx/29/7aFFFFfQnwIUUUUAeJ0UUV7xYUUUUAFfWdfJlfWdfjni1/zCf9xP8A2w5cT0Ciiivxw5AooooA/9k="}, {"name": "images.tar.gz/a/36.png", "expected": "a", "predicted": "b", "loss": 0.74872, "remark": null, "hasBoxes": false, "confidence": 0.5270284, "text": null, "picture": "/9j/4AAQSkZJRgABAQAAAQABAAD/2wBDAAUDBAQEAwUEBAQFBQUGBwwIBwcHBw8LCwkMEQ8SEhEPERETFhwXExQaFRERGCEYGh0dHx8fExciJCIeJBweHx7/2wBDAQUFBQcGBw4ICA4eFBEUHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh7/wAARCACgAKADASIAAhEBAxEB/8QAHwAAAQUBAQEBAQEAAAAAAAAAAAECAwQFBgcICQoL/8QAtRAAAgEDAwIEAwUFBAQAAAF9AQIDAAQRBRIhMUEGE1FhByJxFDKBkaEII0KxwRVS0fAkM2JyggkKFhcYGRolJicoKSo0NTY3ODk6Q0RFRkdISUpTVFVWV1hZWmNkZWZnaGlqc3R1dnd4eXqDhIWGh4iJipKTlJWWl5iZmqKjpKWmp6ipqrKztLW2t7i5usLDxMXGx8jJytLT1NXW19jZ2uHi4+Tl5ufo6erx8vP09fb3+Pn6/8QAHwEAAwEBAQEBAQEBAQAAAAAAAAECAwQFBgcICQoL/8QAtREAAgECBAQDBAcFBAQAAQJ3AAECAxEEBSExBhJBUQdhcRMiMoEIFEKRobHBCSMzUvAVYnLRChYkNOEl8RcYGRomJygpKjU2Nzg5OkNERUZHSElKU1RVVldYWVpjZGVmZ2hpanN0dXZ3eHl6goOEhYaHiImKkpOUlZaXmJmaoqOkpaanqKmqsrO0tba3uLm6wsPExcbHyMnK0tPU1dbX2Nna4uPk5ebn6Onq8vP09fb3+Pn6/9oADAMBAAIRAxEAPwD6Fooor+Vz1gooooAK+Z6+mK+Z6/pD6Pn/ADMP+4X/ALkPKzT7Pz/QKKKK/pA8kKKKKAPJaKKK+FPXCiiigAr6Nr5yr6Nr4/iz/lz/ANvfofP57/y7+f6BRRRXxx8+FFFFAHstFFFfz0fqgUUUUAFfM9fTFfM9f0h9Hz/mYf8AcL/3IeVmn2fn+gUUUV/SB5IUUUUAeS0UUV8KeuFFFFABX0bXzlX0bXx/Fn/Ln/t79D5/Pf8Al38/0Ciiivjj58KKKKAPZaK83org/wCIKf8AUb/5T/8Augf8RM/6hf8Ayf8A+0PSKK83oo/4gp/1G/8AlP8A+6B/xEz/AKhf/J//ALQ9Ir5nr1CvP6+gyKl/xDL2mv1j6xb/AKd8vs7/AOO9+fytbrfT08u4o/tvm/dcnJb7V73v5LsZ9FaFFfQf8Rg/6g//ACp/9oel7Qz6K0KKP+Iwf9Qf/lT/AO0D2h4rRW7RXof27/07/H/gHH/rH/07/H/gGFRW7RR/bv8A07/H/gB/rH/07/H/AIBhV9G14fX0XXNiaH9t215OT53v93Y8LO+Iebk/d9+vp5GJRW3RXL/qr/09/wDJf+CeD/b3/Tv8f+AYlFbdFH+qv/T3/wAl/wCCH9vf9O/x/wCAOooor7o+NCiiigArz+vQK8/r8u8Sf+Yb/t//ANtPu+Cv+X//AG7/AO3BRRRX5cfdBRRRQB5lRRRX62fIhRRRQAV9F186V9F172Sfb+X6niZz9j5/oFFFFe8eGFFFFADqKKK6zzwooooAK8/r0CvP6/LvEn/mG/7f/wDbT7vgr/l//wBu/wDtwUUUV+XH3QUUUUAeZUUUV+tnyIUUUUAFfRdfOlfRde9kn2/l+p4mc/Y+f6BRRRXvHhhRRRQB4FRRRXmn7AFFFFABXQVz9dBXz2ff8u/n+h+u+Ff/ADF/9uf+3hRRRXzx+uhRRRQAlFFFf0Kfx4FFFFABXOV0dc5XfgftfI/TfDn/AJif+3P/AG4KKKK9A/TgooooAkooor8dP5tCiiigAroK5+ugr57Pv+Xfz/Q/XfCv/mL/AO3P/bwooor54/XQooooASiiiv6FP48CiiigArnK6OucrvwP2vkfpvhz/wAxP/bn/twUUUV6B+nBRRRQBJRUtFfB/wCrv/Tz8P8Agn8r/wBqf3Px/wCARUVLRR/q7/08/D/gh/an9z8f+ARV0FYlej18Pxngv7P9j73Nzc3S23L69z9O8OeIvqv1n93e/J1/xeRydFdZRXw/1jyP03/XD/pz/wCTf/anJ0V1lFH1jyD/AFw/6c/+Tf8A2pyVFekUV++fX/7v4/8AAPx3/Vf/AKe/+S/8E83or0iij6//AHfx/wCAH+q//T3/AMl/4J5vXOV7XU1efj+LP7J5f3PNzX+1a1vk+5EuIf8AUj/l37b23nyW5PlK9+bytbrc8Oor3GivP/4iT/1Df+T/AP2pP/Eaf+oL/wAqf/aHh1Fe40Uf8RJ/6hv/ACf/AO1D/iNP/UF/5U/+0PF6KKK+5PzUKKKKACvR684r0evzDxI/5hv+3/8A20++4G/5f/8Abv8A7cFFFFfmB98FFFFAG3RRRX7qIKKKKACpqhqavj+LP+XX/b36H5Z4l/8AMN/2/wD+2hRRRXx5+WhRRRQB4vRRRX9En1QUUUUAFej15xXo9fmHiR/zDf8Ab/8A7affcDf8v/8At3/24KKKK/MD74KKKKANuiiiv3UQUUUUAFTVDU1fH8Wf8uv+3v0PyzxL/wCYb/t//wBtCiiivjz8tCiiigD/2Q=="}, {"name": "images.tar.gz/a/0.png", "expected": "a", "predicted": "b", "loss": 0.7357974, "remark": null, "hasBoxes": false, "confidence": 0.5208768, "text": null, "picture": "/9j/4AAQSkZJRgABAQAAAQABAAD/2wBDAAUDBAQEAwUEBAQFBQUGBwwIBwcHBw8LCwkMEQ8SEhEPERETFhwXExQaFRERGCEYGh0dHx8fExciJCIeJBweHx7/2wBDAQUFBQcGBw4ICA4eFBEUHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh7/wAARCACgAKADASIAAhEBAxEB/8QAHwAAAQUBAQEBAQEAAAAAAAAAAAECAwQFBgcICQoL/8QAtRAAAgEDAwIEAwUFBAQAAAF9AQIDAAQRBRIhMUEGE1FhByJxFDKBkaEII0KxwRVS0fAkM2JyggkKFhcYGRolJicoKSo0NTY3ODk6Q0RFRkdISUpTVFVWV1hZWmNkZWZnaGlqc3R1dnd4eXqDhIWGh4iJipKTlJWWl5iZmqKjpKWmp6ipqrKztLW2t7i5usLDxMXGx8jJytLT1NXW19jZ2uHi4+Tl5ufo6erx8vP09fb3+Pn6/8QAHwEAAwEBAQEBAQEBAQAAAAAAAAECAwQFBgcICQoL/8QAtREAAgECBAQDBAcFBAQAAQJ3AAECAxEEBSExBhJBUQdhcRMiMoEIFEKRobHBCSMzUvAVYnLRChYkNOEl8RcYGRomJygpKjU2Nzg5OkNERUZHSElKU1RVVldYWVpjZGVmZ2hpanN0dXZ3eHl6goOEhYaHiImKkpOUlZaXmJmaoqOkpaanqKmqsrO0tba3uLm6wsPExcbHyMnK0tPU1dbX2Nna4uPk5ebn6Onq8vP09fb3+Pn6/9oADAMBAAIRAxEAPwBtFFFfenzQUUUUAFfRVfOtfRVeVmf2fn+h6uWfa+X6hRRRXlHqhRRRQB8o0UUV+WH4qFFFFABX1HXy5X1HUyPt+Df+X3/bv/twUUUVB9wFFFFAHgFFFFf0EfIBRRRQAV9FV8619FV5WZ/Z+f6Hq5Z9r5fqFFFFeUeqFFFFAHyjRRRX5YfioUUUUAFfUdfLlfUdTI+34N/5ff8Abv8A7cFFFFQfcBRRRQB4BRXsFFev/wARh/6g/wDyp/8AaG/+p3/T7/yX/wC2PH6K9goo/wCIw/8AUH/5U/8AtA/1O/6ff+S//bHj9fRVcrXGV9bwtxL/AK2+1/dey9ly9ea/Nfyja3L57nz+er/Vv2f/AC89pf8Au25bet738tj12ivIqK+t/sn+/wDh/wAE8D/W7/pz/wCTf/anrtFeRUUf2T/f/D/gh/rd/wBOf/Jv/tTy6iujor4b/VH/AKff+S//AGx9R/xCn/qL/wDJP/tznKK6Oij/AFR/6ff+S/8A2wf8Qp/6i/8AyT/7c5yvqOvn+uKrws7yn+zOT3+bmv0ttbzfczqcPf6rf8vPae08uW3L85XvzeWx9a0V8lUV4POZ/wBq/wBz8f8AgH1rRXyVRRzh/av9z8f+AfS1FFFflp+qBRRRQAVxldnXGV+4eDX/ADG/9w//AG8/K/Ez/mF/7f8A/bAooor9vPysKKKKAORooorwD+vAooooAK4qu1riq+H4z/5c/wDb3/tp+f8AHP8Ay4/7e/8AbQooor4Y+ACiiigD6Wooor8wP2sKKKKACuMrs64yv3Dwa/5jf+4f/t5+V+Jn/ML/ANv/APtgUUUV+3n5WFFFFAHI0UUV4B/XgUUUUAFcVXa1xVfD8Z/8uf8At7/20/P+Of8Alx/29/7aFFFFfDHwAUUUUAezUUUVgfiQUUUUAFef16BXn9bUup6OA+18v1Ciiitj0QooooA+b6KKK/Yz+lQooooAK+1a+Kq+1a/POPP+Yf8A7e/9tPgOOf8Alx/29/7aFFFFfnp+fhRRRQBFRRRXrHw4UUUUAFef16BXn9bUup6OA+18v1Ciiitj0QooooA+b6KKK/Yz+lQooooAK+1a+Kq+1a/POPP+Yf8A7e/9tPgOOf8Alx/29/7aFFFFfnp+fhRRRQBFRXnNFfRfVPM9X/iHP/UT/wCSf/bHo1Fec0UfVPMP+Ic/9RP/AJJ/9sejV5/UNMpOn7Lre59FkHhV9c9p/tdrW+xfe/8AfLNFVqKnmPov+INf9Rv/AJT/APtyzRVaijmD/iDX/Ub/AOU//tz54or6lor9T/tH+7+P/APN/wBc/wDpz/5N/wDany1RX1LRR/aP938f+AH+uf8A05/8m/8AtT5ar7Vrj66WuLGcP/6ycv7z2fs/LmvzfNWtbz3PAzzNv7W9n7nLy363ve3kuxboqpRXF/xC/wD6iv8AyT/7c+f9h5luiqlFH/EL/wDqK/8AJP8A7cPYeZ5/RRRXyp+tBRRRQAUyn0yufEdD7PhH/l9/27/7cFFFFcx9mFFFFAG9RRRX6GfyMFFFFABXS1zVdLX1HDf/AC9+X6jQUUUV9QAUUUUAef0UUV/Pp+pBRRRQAUyn0yufEdD7PhH/AJff9u/+3BRRRXMfZhRRRQBvUUUV+hn8jBRRRQAV0tc1XS19Rw3/AMvfl+o0FFFFfUAFFFFAH//Z"}, {"name": "images.tar.gz/a/12.png", "expected": "a", "predicted": "b", "loss": 0.7353925, "remark": null, "hasBoxes": false, "confidence": 0.5206827, "text": null, "picture": "/9j/4AAQSkZJRgABAQAAAQABAAD/2wBDAAUDBAQEAwUEBAQFBQUGBwwIBwcHBw8LCwkMEQ8SEhEPERETFhwXExQaFRERGCEYGh0dHx8fExciJCIeJBweHx7/2wBDAQUFBQcGBw4ICA4eFBEUHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh7/wAARCACgAKADASIAAhEBAxEB/8QAHwAAAQUBAQEBAQEAAAAAAAAAAAECAwQFBgcICQoL/8QAtRAAAgEDAwIEAwUFBAQAAAF9AQIDAAQRBRIhMUEGE1FhByJxFDKBkaEII0KxwRVS0fAkM2JyggkKFhcYGRolJicoKSo0NTY3ODk6Q0RFRkdISUpTVFVWV1hZWmNkZWZnaGlqc3R1dnd4eXqDhIWGh4iJipKTlJWWl5iZmqKjpKWmp6ipqrKztLW2t7i5usLDxMXGx8jJytLT1NXW19jZ2uHi4+Tl5ufo6erx8vP09fb3+Pn6/8QAHwEAAwEBAQEBAQEBAQAAAAAAAAECAwQFBgcICQoL/8QAtREAAgECBAQDBAcFBAQAAQJ3AAECAxEEBSExBhJBUQdhcRMiMoEIFEKRobHBCSMzUvAVYnLRChYkNOEl8RcYGRomJygpKjU2Nzg5OkNERUZHSElKU1RVVldYWVpjZGVmZ2hpanN0dXZ3eHl6goOEhYaHiImKkpOUlZaXmJmaoqOkpaanqKmqsrO0tba3uLm6wsPExcbHyMnK0tPU1dbX2Nna4uPk5ebn6Onq8vP09fb3+Pn6/9oADAMBAAIRAxEAPwDuKKKK+wPwUKKKKACvmGvp6vmGvjeLf+XP/b36H7l4Mf8AMb/3D/8Abwooor44/cgooooAvUUUV/RJ+ABRRRQAVq1lVq17+R/b+X6n1/Cn/L3/ALd/UKKKK94+wCiiigD3uiiivxw/jsKKKKACvmGvp6vmGvjeLf8Alz/29+h+5eDH/Mb/ANw//bwooor44/cgooooAvUUUV/RJ+ABRRRQAVq1lVq17+R/b+X6n1/Cn/L3/t39Qooor3j7AKKKKAPe6K83or+ev7f/AOnf4/8AAPw//iGf/UV/5J/9uekUV5vRR/b/AP07/H/gB/xDP/qK/wDJP/tz0ivmGvVq9Frixkf7Zt9jk+d7/d2P0XgHhz+wPrH7zn5+Xpa1ubzd73PmSivpuiuL/Vv/AKefh/wT9E9t5HzJRX03RR/q3/08/D/gh7byPnKin0V/Q/8Aq9/08/D/AIJ+Xf6uf9PPw/4Iyin0Uf6vf9PPw/4If6uf9PPw/wCCMrVrNrpa+b4hzv8A1S9n7ntfa368tuW3lK9+bytYuFX+wenPz/K1vv7mZRWnRXzf/EV/+oT/AMn/APtC/wDW3/pz/wCTf8AzKK06KP8AiK//AFCf+T//AGgf62/9Of8Ayb/gHQUUUV+bnrBRRRQAV6LXnVei17GU/b+X6nsZV9v5fqFFFFeweuFFFFAHzrRRRX9CnzQUUUUAFdLXNV0tfjPi7/zB/wDcT/2w+W4l/wCXXz/QKKKK/GD5YKKKKAOgooor2D9ICiiigAr0WvOq9Fr2Mp+38v1PYyr7fy/UKKKK9g9cKKKKAPnWiiiv6FPmgooooAK6Wuarpa/GfF3/AJg/+4n/ALYfLcS/8uvn+gUUUV+MHywUUUUAdNRRRXxx9uFFFFABUlR1JWVTofD8Z/8ALn/t7/20KKKKyPhwooooAp0UUV/VZ/aoUUUUAFe1V4rXtVfHcW/8uf8At79D+fPHb/mA/wC4v/uMKKKK+NP59CiiigDx2iiivgT+oAooooAKkqOpKyqdD4fjP/lz/wBvf+2hRRRWR8OFFFFAFOiiiv6rP7VCiiigAr2qvFa9qr47i3/lz/29+h/Pnjt/zAf9xf8A3GFFFFfGn8+hRRRQB47RXLUVv/qB/wBRH/kv/wBsf0h9f/u/idTRXLUUf6gf9RH/AJL/APbB9f8A7v4nU1JXJVdrhxvBHseX9/e/93/7Y+fz3D/2j7PXl5b+e9vTsdBRXP0Vw/6o/wDT7/yX/wC2PA/sH/p5+H/BOgorn6KP9Uf+n3/kv/2wf2D/ANPPw/4JqUVdor7/AP1z/wCnP/k3/wBqf0B/rf8A9Of/ACb/AO1KVFXaKP8AXP8A6c/+Tf8A2of63/8ATn/yb/7UpV7VXkVeQ1w43NP7Y5fc5OS/W97/ACXY+b4g4Y/4iD7P977D2F/s8/Nz284Wtyed79La/XdFfIlFcH1PzPm/+IBf9TD/AMpf/dD67or5Eoo+p+Yf8QC/6mH/AJS/+6HYUUUV+gHMFFFFABV2qVXa8jNfsfP9DCv0CiiivHOcKKKKAOhooor5M+sCiiigAryGvXq8hr1Mt+18v1Pu+Cf+X/8A27/7cFFFFeofdhRRRQB2FFFFfZn82BRRRQAVdqlV2vIzX7Hz/Qwr9AooorxznCiiigDoaKKK+TPrAooooAK8hr16vIa9TLftfL9T7vgn/l//ANu/+3BRRRXqH3YUUUUAf//Z"}, {"name": "images.tar.gz/a/20.png", "expected": "a", "predicted": "b", "loss": 0.7097933, "remark": null, "hasBoxes": false, "confidence": 0.5082542, "text": null, "picture": "/9j/4AAQSkZJRgABAQAAAQABAAD/2wBDAAUDBAQEAwUEBAQFBQUGBwwIBwcHBw8LCwkMEQ8SEhEPERETFhwXExQaFRERGCEYGh0dHx8fExciJCIeJBweHx7/2wBDAQUFBQcGBw4ICA4eFBEUHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh7/wAARCACgAKADASIAAhEBAxEB/8QAHwAAAQUBAQEBAQEAAAAAAAAAAAECAwQFBgcICQoL/8QAtRAAAgEDAwIEAwUFBAQAAAF9AQIDAAQRBRIhMUEGE1FhByJxFDKBkaEII0KxwRVS0fAkM2JyggkKFhcYGRolJicoKSo0NTY3ODk6Q0RFRkdISUpTVFVWV1hZWmNkZWZnaGlqc3R1dnd4eXqDhIWGh4iJipKTlJWWl5iZmqKjpKWmp6ipqrKztLW2t7i5usLDxMXGx8jJytLT1NXW19jZ2uHi4+Tl5ufo6erx8vP09fb3+Pn6/8QAHwEAAwEBAQEBAQEBAQAAAAAAAAECAwQFBgcICQoL/8QAtREAAgECBAQDBAcFBAQAAQJ3AAECAxEEBSExBhJBUQdhcRMiMoEIFEKRobHBCSMzUvAVYnLRChYkNOEl8RcYGRomJygpKjU2Nzg5OkNERUZHSElKU1RVVldYWVpjZGVmZ2hpanN0dXZ3eHl6goOEhYaHiImKkpOUlZaXmJmaoqOkpaanqKmqsrO0tba3uLm6wsPExcbHyMnK0tPU1dbX2Nna4uPk5ebn6Onq8vP09fb3+Pn6/9oADAMBAAIRAxEAPwDoKKKK+ZPCCiiigAr2CvH69gr874+/5h/+3v8A209rKPt/L9Qooor87PZCiiigD5nooor+1j7UKKKKACvqOvlyvqOvyjxP/wCYX/t//wBsPkuKf+XX/b36BRRRX5QfJhRRRQB4pRRRX7AcAUUUUAFewV4/XsFfnfH3/MP/ANvf+2ntZR9v5fqFFFFfnZ7IUUUUAfM9FFFf2sfahRRRQAV9R18uV9R1+UeJ/wDzC/8Ab/8A7YfJcU/8uv8At79Aooor8oPkwooooA8UortaK+n/ANc/+nP/AJN/9qfSf6o/9Pv/ACX/AO2OKortaKP9c/8Apz/5N/8Aah/qj/0+/wDJf/tjiq9grlK8IrmxEf8AWm3/AC79n/29fm/8Btbl89yZZV/Zn2+bm8rbfN9z6ior5dorm/1H/wCn/wD5L/8AbE+08j6ior5doo/1H/6f/wDkv/2we08i1RXpdFfv/wDbH9z8f+AfEf8AEZv+oL/yp/8AaHmlFel0Uf2x/c/H/gB/xGb/AKgv/Kn/ANoeaV9R15PXxdXy/EmWf6wey97k5L9Oa/NbzVrWOihxt/rJf9x7P2f97mvzf9uq1ree5+lNFfmtRXy/+oP/AFEf+S//AGx0e28j9KaK/Naij/UH/qI/8l/+2D23kfedFFFflJ+vhRRRQAV4RXu9eEV9lwj/AMvv+3f/AG48DPPsfP8AQKKKK+zPBCiiigD1Wiiivpj+XQooooAK+Lq+0a+Lq3odT73gj/l//wBu/wDtwUUUV0H3oUUUUAfedFFFfzKfsoUUUUAFeEV7vXhFfZcI/wDL7/t3/wBuPAzz7Hz/AECiiivszwQooooA9Vooor6Y/l0KKKKACvi6vtGvi6t6HU+94I/5f/8Abv8A7cFFFFdB96FFFFAH6IUUUVseYFFFFABXxbX2lXxbX1XDP/L35fqeplv2vl+oUUUV9SeoFFFFAH0NRRRX4YffBRRRQAVv1gVv18zxF/y7+f6HxXGH/Ln/ALe/9tCiiivmj4oKKKKAOtooor9rNAooooAK+La+0q+La+q4Z/5e/L9T1Mt+18v1CiiivqT1AooooA+hqKKK/DD74KKKKACt+sCt+vmeIv8Al38/0PiuMP8Alz/29/7aFFFFfNHxQUUUUAdbRXgFFf0P/Y39/wDD/gn6R/qD/wBRH/kv/wBse/0V4BRR/Y39/wDD/gh/qD/1Ef8Akv8A9se/18W16nXiVY1sy/1et7vPz+fLbl+Tve5UeEfqf/L69/7ttv8At42qKxaKw/1+/wCof/yb/wC1K/sH/p5+H/BNqisWij/X7/qH/wDJv/tQ/sH/AKefh/wT6gor53or5A8//Wr/AKdf+Tf8A+iKK+d6KA/1q/6df+Tf8A+iK36+WK9gr5riL/l38/0PRy/Kf9cOb3/Zeyt05r81/ONrcvne56PRXnFFfNWPS/4hT/1F/wDkn/256PRXnFFFg/4hT/1F/wDkn/25Uooor+oj60KKKKACvEq9trxKvieMf+XP/b3/ALaefjvs/MKKKK+IOAKKKKANiiiivVPx8KKKKACvYK8fr2CvmuIf+Xfz/Q/WPC//AJiv+3P/AG8KKKK+aP1gKKKKAKlFFFf1EfHBRRRQAV4lXtteJV8Txj/y5/7e/wDbTz8d9n5hRRRXxBwBRRRQBsUUUV6p+PhRRRQAV7BXj9ewV81xD/y7+f6H6x4X/wDMV/25/wC3hRRRXzR+sBRRRQB//9k="}], "hasPredictions": true}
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
k78kk643b2-1	1	1	{"version": 1, "attemptId": "k78kk643b2-1", "jobId": "k78kk643b2", "number": 1, "spec": {"name": "text", "command": null, "task": "language", "model": {"name": "hf", "args": {}, "pretrained": "s3://release-0.2.0/text/model", "revision": null, "trustRemoteCode": false}, "lora": {"rank": 2, "alpha": 4.0, "targets": [], "dropout": 0.0}, "dataset": {"uri": "s3://release-0.2.0/text/chats", "format": "auto", "train": null, "validation": null, "test": null, "exclude": [], "accept": [], "columns": {"text": null, "messages": null, "prompt": null, "completion": null}, "holdOut": 0.1, "maxTokens": null, "maxUnreadable": 0.05}, "initFrom": null, "code": null, "image": null, "env": {}, "secrets": {}, "gpus": 0, "ranks": null, "nodes": null, "minNodes": null, "resources": {"cpu": null, "memory": null, "cache": null, "disk": null}, "syncInterval": 1, "sync": {"method": "average", "warmupSteps": 0, "withinPod": false, "bits": 32, "overlapSteps": 0, "scaleLr": false, "outerLr": null, "outerMomentum": null}, "shard": false, "checkpoint": {"every": "10m", "keepLast": null, "keepBest": null, "metric": "val/loss", "mode": "min"}, "evaluate": {"every": 100000, "answers": 3, "answerTokens": 128}, "epochs": null, "steps": 1000000, "batchSize": 8, "microBatchSize": null, "optimizer": {"name": "adamw", "lr": 0.001, "momentum": 0.9, "weightDecay": 0.0, "nesterov": false, "clipNorm": 1.0}, "schedule": {"name": "constant", "warmup": 0, "milestones": null, "factor": null}, "seed": 0, "precision": "auto", "compile": false, "recompute": "auto", "maxRestarts": 3, "stallTimeout": "10m", "gracePeriod": "auto", "timeout": null, "project": "default", "priority": 0, "suspend": false, "labels": {}, "nodeSelector": {}, "tolerations": []}, "placement": {"nodes": 1, "ranksPerNode": 1, "gpusPerNode": 0}, "project": {"gpus": null, "maxPriority": null, "namespace": null, "serviceAccount": null, "storage": null, "storageSecret": null, "datasets": null, "claims": [], "secrets": [], "pullSecrets": [], "name": "default"}, "getsKeys": false, "nodes": [], "pool": null, "cacheBytes": null, "storage": "s3://release-0.2.0/kinds/projects/default/jobs/k78kk643b2/attempt-1", "indexStorage": "s3://release-0.2.0/kinds/projects/default/indexes", "pin": null, "resumeFrom": [], "takesMemoryPoints": true, "lastSnapshot": 0, "earlierStorage": [], "isCopy": false, "code": null, "initFrom": null, "rungs": [], "stopAt": null}	0	1	[]	\N	\N	54	Preparing	2027-01-02 14:33:14.475369+00	Suspended	Suspended by admin. To go on: oarlock resume k78kk643b2	2027-01-02 14:33:14.196644+00	\N	2027-01-02 14:33:19.843457+00	0	259	259	{"stepsPerEpoch": 4, "weightBytes": 1024, "flopsPerToken": 8887.25529953917, "peakFlops": null, "answersEnd": true, "cache": null, "decodeSize": null, "chance": {}, "hasOwnOptimizer": false, "taskDefaults": {"optimizer.lr": 0.001}, "script": {"dataBytes": 0, "dataFolder": "", "notFinite": [], "silentSeconds": 0.0, "silentAt": "", "withheld": [], "areRanksApart": false, "savedAt": null}, "scored": null}	2027-01-02 14:33:14.284101+00	2027-01-02 14:33:18.449952+00	2027-01-02 14:33:19.843502+00	2027-01-02 14:33:20.483257+00	2027-01-02 14:33:20.529527+00	t	f	0	\N	[]	\N	193
fmpfcmh72w-1	3	1	{"version": 1, "attemptId": "fmpfcmh72w-1", "jobId": "fmpfcmh72w", "number": 1, "spec": {"name": "script", "command": ["python", "train.py"], "launch": "perRank", "dataset": null, "initFrom": null, "code": "sha256:d4876c600def6c8aee1317fdce36010248ba525dc8d4c76c5655f6dd91d4c164", "image": null, "env": {}, "secrets": {}, "gpus": 0, "ranks": null, "nodes": null, "minNodes": null, "resources": {"cpu": null, "memory": null, "cache": null, "disk": null}, "checkpoint": {"every": "10s", "keepLast": 3, "settle": "5s"}, "maxRestarts": 3, "gracePeriod": "auto", "timeout": null, "project": "default", "priority": 0, "preemptible": false, "suspend": false, "labels": {}, "nodeSelector": {}, "tolerations": []}, "placement": {"nodes": 1, "ranksPerNode": 1, "gpusPerNode": 0}, "project": {"gpus": null, "maxPriority": null, "namespace": null, "serviceAccount": null, "storage": null, "storageSecret": null, "datasets": null, "claims": [], "secrets": [], "pullSecrets": [], "name": "default"}, "getsKeys": false, "nodes": [], "pool": null, "cacheBytes": null, "storage": "s3://release-0.2.0/kinds/projects/default/jobs/fmpfcmh72w/attempt-1", "indexStorage": "s3://release-0.2.0/kinds/projects/default/indexes", "pin": null, "resumeFrom": [], "takesMemoryPoints": true, "lastSnapshot": 0, "earlierStorage": [], "isCopy": false, "code": "s3://release-0.2.0/kinds/projects/default/code/d4876c600def6c8aee1317fdce36010248ba525dc8d4c76c5655f6dd91d4c164.tar.gz", "initFrom": null, "rungs": [], "stopAt": null}	0	1	[]	\N	\N	1	Preparing	2027-01-02 14:33:26.900855+00	Suspended	Suspended by admin. To go on: oarlock resume fmpfcmh72w	2027-01-02 14:33:26.615616+00	\N	2027-01-02 14:33:28.109062+00	0	1	1	\N	2027-01-02 14:33:26.680806+00	2027-01-02 14:33:27.204185+00	2027-01-02 14:33:28.109096+00	2027-01-02 14:33:33.716498+00	2027-01-02 14:33:33.757299+00	t	f	0	\N	[]	\N	\N
qzqq5zzsjw-1	2	1	{"version": 1, "attemptId": "qzqq5zzsjw-1", "jobId": "qzqq5zzsjw", "number": 1, "spec": {"name": "sharded", "command": null, "task": "classification", "model": {"name": "mlp", "args": {"hidden": [4], "dropout": 0.0}, "pretrained": false}, "dataset": {"uri": "s3://release-0.2.0/images.tar.gz", "format": "auto", "train": null, "validation": null, "test": null, "exclude": [], "accept": [], "multiLabel": null, "labelFile": null, "columns": {"image": null, "label": null}, "holdOut": 0.1, "imageSize": null, "decodeSize": 256, "pixelRange": null, "maxUnreadable": 0.05}, "initFrom": null, "code": null, "image": null, "env": {}, "secrets": {}, "augment": {"crop": "auto", "flip": "auto", "shift": null, "minArea": null}, "gpus": 0, "ranks": 2, "nodes": null, "minNodes": null, "resources": {"cpu": null, "memory": null, "cache": null, "disk": null}, "syncInterval": 1, "sync": {"method": "average", "warmupSteps": 0, "withinPod": false, "bits": 32, "overlapSteps": 0, "scaleLr": false, "outerLr": null, "outerMomentum": null}, "shard": true, "checkpoint": {"every": "10m", "keepLast": null, "keepBest": null, "mode": "max"}, "evaluate": {"every": 100000}, "epochs": null, "steps": 1000000, "batchSize": 8, "microBatchSize": null, "optimizer": {"name": "adamw", "lr": 0.001, "momentum": 0.9, "weightDecay": 0.01, "nesterov": false, "clipNorm": null}, "schedule": {"name": "constant", "warmup": 0, "milestones": null, "factor": null}, "labelSmoothing": 0.0, "seed": 0, "precision": "auto", "compile": false, "maxRestarts": 3, "stallTimeout": "10m", "gracePeriod": "auto", "timeout": null, "project": "default", "priority": 0, "suspend": false, "labels": {}, "nodeSelector": {}, "tolerations": []}, "placement": {"nodes": 1, "ranksPerNode": 2, "gpusPerNode": 0}, "project": {"gpus": null, "maxPriority": null, "namespace": null, "serviceAccount": null, "storage": null, "storageSecret": null, "datasets": null, "claims": [], "secrets": [], "pullSecrets": [], "name": "default"}, "getsKeys": false, "nodes": [], "pool": null, "cacheBytes": null, "storage": "s3://release-0.2.0/kinds/projects/default/jobs/qzqq5zzsjw/attempt-1", "indexStorage": "s3://release-0.2.0/kinds/projects/default/indexes", "pin": null, "resumeFrom": [], "takesMemoryPoints": true, "lastSnapshot": 0, "earlierStorage": [], "isCopy": false, "code": null, "initFrom": null, "rungs": [], "stopAt": null}	0	1	[]	\N	\N	21	Preparing	2027-01-02 14:33:21.090746+00	Suspended	Suspended by admin. To go on: oarlock resume qzqq5zzsjw	2027-01-02 14:33:20.913476+00	\N	2027-01-02 14:33:25.528372+00	0	129	129	{"stepsPerEpoch": 5, "weightBytes": 824, "flopsPerToken": null, "peakFlops": null, "answersEnd": true, "cache": {"room": 21474836480, "stored": 5517, "decoded": 190623, "isResident": true}, "decodeSize": null, "chance": {"train": {"metric": "accuracy", "accuracy": 0.5135135135135135, "loss": 0.6927819059876479}, "val": {"metric": "accuracy", "accuracy": 0.6666666666666666, "loss": 0.6365141682948128}}, "hasOwnOptimizer": false, "taskDefaults": {"checkpoint.metric": "val/accuracy"}, "script": {"dataBytes": 0, "dataFolder": "", "notFinite": [], "silentSeconds": 0.0, "silentAt": "", "withheld": [], "areRanksApart": false, "savedAt": null}, "scored": null}	2027-01-02 14:33:20.981231+00	2027-01-02 14:33:23.547452+00	2027-01-02 14:33:25.52842+00	2027-01-02 14:33:26.296949+00	2027-01-02 14:33:26.329373+00	t	f	0	\N	[]	\N	126
p978n2rnwc-1	5	1	{"version": 1, "attemptId": "p978n2rnwc-1", "jobId": "p978n2rnwc", "number": 1, "spec": {"name": "sweep-1", "command": null, "task": "classification", "model": {"name": "mlp", "args": {"hidden": [4], "dropout": 0.0}, "pretrained": false}, "dataset": {"uri": "s3://release-0.2.0/images.tar.gz", "format": "auto", "train": null, "validation": null, "test": null, "exclude": [], "accept": [], "multiLabel": null, "labelFile": null, "columns": {"image": null, "label": null}, "holdOut": 0.1, "imageSize": null, "decodeSize": 256, "pixelRange": null, "maxUnreadable": 0.05}, "initFrom": null, "code": null, "image": null, "env": {}, "secrets": {}, "augment": {"crop": "auto", "flip": "auto", "shift": null, "minArea": null}, "gpus": 0, "ranks": null, "nodes": null, "minNodes": null, "resources": {"cpu": null, "memory": null, "cache": null, "disk": null}, "syncInterval": 1, "sync": {"method": "average", "warmupSteps": 0, "withinPod": false, "bits": 32, "overlapSteps": 0, "scaleLr": false, "outerLr": null, "outerMomentum": null}, "shard": false, "checkpoint": {"every": "10m", "keepLast": null, "keepBest": null, "mode": "max"}, "evaluate": {"every": 100000}, "epochs": null, "steps": 300, "batchSize": 8, "microBatchSize": null, "optimizer": {"name": "adamw", "lr": 0.0003, "momentum": 0.9, "weightDecay": 0.01, "nesterov": false, "clipNorm": null}, "schedule": {"name": "constant", "warmup": 0, "milestones": null, "factor": null}, "labelSmoothing": 0.0, "seed": 0, "precision": "auto", "compile": false, "maxRestarts": 3, "stallTimeout": "10m", "gracePeriod": "auto", "timeout": null, "project": "default", "priority": 0, "suspend": false, "labels": {"oarlock.dev/sweep": "sweep-ck52hktdjb"}, "nodeSelector": {}, "tolerations": []}, "placement": {"nodes": 1, "ranksPerNode": 1, "gpusPerNode": 0}, "project": {"gpus": null, "maxPriority": null, "namespace": null, "serviceAccount": null, "storage": null, "storageSecret": null, "datasets": null, "claims": [], "secrets": [], "pullSecrets": [], "name": "default"}, "getsKeys": false, "nodes": [], "pool": null, "cacheBytes": null, "storage": "s3://release-0.2.0/kinds/projects/default/jobs/p978n2rnwc/attempt-1", "indexStorage": "s3://release-0.2.0/kinds/projects/default/indexes", "pin": null, "resumeFrom": [], "takesMemoryPoints": true, "lastSnapshot": 0, "earlierStorage": [], "isCopy": false, "code": null, "initFrom": null, "rungs": [0.3], "stopAt": 0.3}	0	1	[]	\N	\N	273	Preparing	2027-01-02 14:33:58.960748+00	ReachedRung	Paused at step 90 of 300, with val/accuracy 66.67%. It goes on if its sweep promotes it.	2027-01-02 14:33:58.719147+00	\N	\N	0	90	90	{"stepsPerEpoch": 5, "weightBytes": 824, "flopsPerToken": null, "peakFlops": null, "answersEnd": true, "cache": {"room": 21474836480, "stored": 5517, "decoded": 190623, "isResident": true}, "decodeSize": null, "chance": {"train": {"metric": "accuracy", "accuracy": 0.5135135135135135, "loss": 0.6927819059876479}, "val": {"metric": "accuracy", "accuracy": 0.6666666666666666, "loss": 0.6365141682948128}}, "hasOwnOptimizer": false, "taskDefaults": {"checkpoint.metric": "val/accuracy"}, "script": {"dataBytes": 0, "dataFolder": "", "notFinite": [], "silentSeconds": 0.0, "silentAt": "", "withheld": [], "areRanksApart": false, "savedAt": null}, "scored": null}	2027-01-02 14:33:58.792725+00	2027-01-02 14:34:01.17036+00	2027-01-02 14:34:01.766268+00	2027-01-02 14:34:01.965608+00	2027-01-02 14:34:01.999689+00	t	f	0	\N	[]	\N	\N
qhqz29k2bk-1	4	1	{"version": 1, "attemptId": "qhqz29k2bk-1", "jobId": "qhqz29k2bk", "number": 1, "spec": {"name": "crashed", "command": null, "task": "classification", "model": {"name": "mlp", "args": {"hidden": [4], "dropout": 0.0}, "pretrained": false}, "dataset": {"uri": "s3://release-0.2.0/images.tar.gz", "format": "auto", "train": null, "validation": null, "test": null, "exclude": [], "accept": [], "multiLabel": null, "labelFile": null, "columns": {"image": null, "label": null}, "holdOut": 0.1, "imageSize": null, "decodeSize": 256, "pixelRange": null, "maxUnreadable": 0.05}, "initFrom": null, "code": null, "image": null, "env": {}, "secrets": {}, "augment": {"crop": "auto", "flip": "auto", "shift": null, "minArea": null}, "gpus": 0, "ranks": null, "nodes": null, "minNodes": null, "resources": {"cpu": null, "memory": null, "cache": null, "disk": null}, "syncInterval": 1, "sync": {"method": "average", "warmupSteps": 0, "withinPod": false, "bits": 32, "overlapSteps": 0, "scaleLr": false, "outerLr": null, "outerMomentum": null}, "shard": false, "checkpoint": {"every": "10m", "keepLast": null, "keepBest": null, "mode": "max"}, "evaluate": {"every": 100000}, "epochs": null, "steps": 1000000, "batchSize": 8, "microBatchSize": null, "optimizer": {"name": "adamw", "lr": 0.001, "momentum": 0.9, "weightDecay": 0.01, "nesterov": false, "clipNorm": null}, "schedule": {"name": "constant", "warmup": 0, "milestones": null, "factor": null}, "labelSmoothing": 0.0, "seed": 0, "precision": "auto", "compile": false, "maxRestarts": 0, "stallTimeout": "10m", "gracePeriod": "auto", "timeout": null, "project": "default", "priority": 0, "suspend": false, "labels": {}, "nodeSelector": {}, "tolerations": []}, "placement": {"nodes": 1, "ranksPerNode": 1, "gpusPerNode": 0}, "project": {"gpus": null, "maxPriority": null, "namespace": null, "serviceAccount": null, "storage": null, "storageSecret": null, "datasets": null, "claims": [], "secrets": [], "pullSecrets": [], "name": "default"}, "getsKeys": false, "nodes": [], "pool": null, "cacheBytes": null, "storage": "s3://release-0.2.0/kinds/projects/default/jobs/qhqz29k2bk/attempt-1", "indexStorage": "s3://release-0.2.0/kinds/projects/default/indexes", "pin": null, "resumeFrom": [], "takesMemoryPoints": true, "lastSnapshot": 0, "earlierStorage": [], "isCopy": false, "code": null, "initFrom": null, "rungs": [], "stopAt": null}	0	1	[]	\N	\N	2712	Preparing	2027-01-02 14:33:34.516226+00	Crashed	Rank 0 was ended by signal 9 (Killed). See the job's logs.	2027-01-02 14:33:34.254807+00	\N	2027-01-02 14:33:56.567393+00	0	18060	\N	{"stepsPerEpoch": 5, "weightBytes": 824, "flopsPerToken": null, "peakFlops": null, "answersEnd": true, "cache": {"room": 21474836480, "stored": 5517, "decoded": 190623, "isResident": true}, "decodeSize": null, "chance": {"train": {"metric": "accuracy", "accuracy": 0.5135135135135135, "loss": 0.6927819059876479}, "val": {"metric": "accuracy", "accuracy": 0.6666666666666666, "loss": 0.6365141682948128}}, "hasOwnOptimizer": false, "taskDefaults": {"checkpoint.metric": "val/accuracy"}, "script": {"dataBytes": 0, "dataFolder": "", "notFinite": [], "silentSeconds": 0.0, "silentAt": "", "withheld": [], "areRanksApart": false, "savedAt": null}, "scored": null}	2027-01-02 14:33:34.328469+00	2027-01-02 14:33:36.485119+00	2027-01-02 14:33:56.618443+00	2027-01-02 14:33:57.155678+00	2027-01-02 14:33:57.200101+00	t	f	0	\N	[9085, 17998]	17998	17998
r4b325vdcc-1	7	1	{"version": 1, "attemptId": "r4b325vdcc-1", "jobId": "r4b325vdcc", "number": 1, "spec": {"name": "sharded-evaluation", "command": null, "task": "classification", "model": {"name": "mlp", "args": {"hidden": [4], "dropout": 0.0}, "pretrained": false}, "dataset": {"uri": "s3://release-0.2.0/images.tar.gz", "format": "auto", "train": null, "validation": null, "test": null, "exclude": [], "accept": [], "labelFile": null, "columns": {"image": null, "label": null}, "maxUnreadable": 0.05}, "initFrom": {"job": "qzqq5zzsjw", "checkpoint": 129, "uri": null}, "evaluateOnly": true, "code": null, "image": null, "env": {}, "secrets": {}, "gpus": 0, "ranks": 2, "nodes": null, "resources": {"cpu": null, "memory": null, "cache": null, "disk": null}, "shard": true, "checkpoint": {}, "evaluate": {}, "batchSize": 8, "microBatchSize": null, "seed": 0, "precision": "auto", "maxRestarts": 3, "stallTimeout": "10m", "gracePeriod": "auto", "timeout": null, "project": "default", "priority": 0, "suspend": false, "labels": {}, "nodeSelector": {}, "tolerations": []}, "placement": {"nodes": 1, "ranksPerNode": 2, "gpusPerNode": 0}, "project": {"gpus": null, "maxPriority": null, "namespace": null, "serviceAccount": null, "storage": null, "storageSecret": null, "datasets": null, "claims": [], "secrets": [], "pullSecrets": [], "name": "default"}, "getsKeys": false, "nodes": [], "pool": null, "cacheBytes": null, "storage": "s3://release-0.2.0/kinds/projects/default/jobs/r4b325vdcc/attempt-1", "indexStorage": "s3://release-0.2.0/kinds/projects/default/indexes", "pin": null, "resumeFrom": [], "takesMemoryPoints": true, "lastSnapshot": 0, "earlierStorage": [], "isCopy": false, "code": null, "initFrom": "s3://release-0.2.0/kinds/projects/default/jobs/qzqq5zzsjw/attempt-1/checkpoints/step-000000129", "rungs": [], "stopAt": null}	0	1	[]	\N	\N	6	Preparing	2027-01-02 14:34:02.369796+00	\N	\N	2027-01-02 14:34:02.127416+00	\N	\N	0	5	\N	{"stepsPerEpoch": 0, "weightBytes": 0, "flopsPerToken": null, "peakFlops": null, "answersEnd": true, "cache": {"room": 21474836480, "stored": 5517, "decoded": 190623, "isResident": false}, "decodeSize": null, "chance": {"train": {"metric": "accuracy", "accuracy": 0.5, "loss": 0.6931471805599453}, "val": {"metric": "accuracy", "accuracy": 0.5, "loss": 0.6931471805599453}}, "hasOwnOptimizer": false, "taskDefaults": {}, "script": {"dataBytes": 0, "dataFolder": "", "notFinite": [], "silentSeconds": 0.0, "silentAt": "", "withheld": [], "areRanksApart": false, "savedAt": null}, "scored": "40 samples of the whole dataset"}	2027-01-02 14:34:02.195478+00	2027-01-02 14:34:04.581798+00	2027-01-02 14:34:05.179173+00	2027-01-02 14:34:05.374681+00	2027-01-02 14:34:05.405702+00	t	f	0	\N	[]	\N	\N
\.


--
-- Data for Name: audit; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.audit (id, "time", "user", action, project, subject, detail) FROM stdin;
1	2027-01-02 14:33:14.165498+00	admin	job.submit	default	k78kk643b2	text
2	2027-01-02 14:33:19.842291+00	admin	job.suspend	default	k78kk643b2	
3	2027-01-02 14:33:20.892774+00	admin	job.submit	default	qzqq5zzsjw	sharded
4	2027-01-02 14:33:25.526759+00	admin	job.suspend	default	qzqq5zzsjw	
5	2027-01-02 14:33:26.592944+00	admin	job.submit	default	fmpfcmh72w	script
6	2027-01-02 14:33:28.108403+00	admin	job.suspend	default	fmpfcmh72w	
7	2027-01-02 14:33:34.235805+00	admin	job.submit	default	qhqz29k2bk	crashed
8	2027-01-02 14:33:58.616561+00	admin	sweep.submit	default	sweep-ck52hktdjb	sweep, 3 trials
9	2027-01-02 14:33:58.656595+00	admin	job.submit	default	p978n2rnwc	sweep-1
10	2027-01-02 14:34:02.048194+00	admin	job.submit	default	xj7395qgtp	sweep-2
11	2027-01-02 14:34:02.059823+00	admin	sweep.suspend	default	sweep-ck52hktdjb	
12	2027-01-02 14:34:02.107028+00	admin	job.submit	default	r4b325vdcc	sharded-evaluation
\.


--
-- Data for Name: checkpoints; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.checkpoints (attempt, step, uri, size, is_final, is_finite, is_dropped, needs_erasing, id, job_key, "time", is_set_aside, is_only_best, ending) FROM stdin;
1	259	s3://release-0.2.0/kinds/projects/default/jobs/k78kk643b2/attempt-1/checkpoints/step-000000259	22648	f	t	f	f	1	1	2027-01-02 14:33:19.94535+00	f	f	\N
1	129	s3://release-0.2.0/kinds/projects/default/jobs/qzqq5zzsjw/attempt-1/checkpoints/step-000000129	36046	f	t	f	f	2	2	2027-01-02 14:33:25.681668+00	f	f	\N
1	1	s3://release-0.2.0/kinds/projects/default/jobs/fmpfcmh72w/attempt-1/checkpoints/step-000000001	32	f	t	f	f	3	3	2027-01-02 14:33:32.603483+00	f	f	\N
1	90	s3://release-0.2.0/kinds/projects/default/jobs/p978n2rnwc/attempt-1/checkpoints/step-000000090	19232	f	t	f	f	4	5	2027-01-02 14:34:01.362375+00	f	f	rung
\.


--
-- Data for Name: cluster; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.cluster (id, capacity, seen_at) FROM stdin;
1	{"nodes": [{"name": "local", "gpus": 0, "taken": 0, "unhealthy": 0, "allocatable": {"cpuMillis": null, "memoryBytes": null, "diskBytes": null}, "requested": {"cpuMillis": null, "memoryBytes": null, "diskBytes": null}, "isReady": true, "isDown": false, "labels": {}, "taints": [], "gpuTaints": []}], "cpuNodes": [], "pools": [], "podRules": null, "maxAttempts": 4, "isLocal": true}	2027-01-02 14:34:05.441882+00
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
\N	Submitted	Submitted by admin.	1	1	2027-01-02 14:33:14.163433+00
1	Launching	Launching 1 rank in 1 pod, on the CPU.	2	1	2027-01-02 14:33:14.193589+00
1	Preparing	The pods are getting the code and the data ready.	3	1	2027-01-02 14:33:14.475299+00
1	Running	Training for 1,000,000 steps.	4	1	2027-01-02 14:33:18.773727+00
1	Suspended	Suspended by admin. To go on: oarlock resume k78kk643b2	5	1	2027-01-02 14:33:19.845271+00
\N	Submitted	Submitted by admin.	6	2	2027-01-02 14:33:20.892228+00
1	Launching	Launching 2 ranks in 1 pod, on the CPU.	7	2	2027-01-02 14:33:20.912263+00
1	Preparing	The pods are getting the code and the data ready.	8	2	2027-01-02 14:33:21.090649+00
1	Running	Training for 1,000,000 steps.	9	2	2027-01-02 14:33:24.442143+00
1	Suspended	Suspended by admin. To go on: oarlock resume qzqq5zzsjw	10	2	2027-01-02 14:33:25.529793+00
\N	Submitted	Submitted by admin.	11	3	2027-01-02 14:33:26.592378+00
1	Launching	Launching 1 rank in 1 pod, on the CPU.	12	3	2027-01-02 14:33:26.614371+00
1	Preparing	The pods are getting the code and the data ready.	13	3	2027-01-02 14:33:26.900793+00
1	Running	The script has started.	14	3	2027-01-02 14:33:28.074738+00
1	Suspended	Suspended by admin. To go on: oarlock resume fmpfcmh72w	15	3	2027-01-02 14:33:28.109937+00
\N	Submitted	Submitted by admin.	16	4	2027-01-02 14:33:34.235191+00
1	Launching	Launching 1 rank in 1 pod, on the CPU.	17	4	2027-01-02 14:33:34.253656+00
1	Preparing	The pods are getting the code and the data ready.	18	4	2027-01-02 14:33:34.516159+00
1	Running	Training for 1,000,000 steps.	19	4	2027-01-02 14:33:36.78856+00
1	DecodeBound	31% of each step is a wait for data, and the loaders spend 100% of their time decoding and augmenting. Later epochs take the decoded images from the cache. A larger `resources.cpu` would speed up this one.	20	4	2027-01-02 14:33:52.984993+00
1	Crashed	Rank 0 was ended by signal 9 (Killed). See the job's logs.	21	4	2027-01-02 14:33:57.197841+00
\N	Submitted	Submitted by admin.	22	5	2027-01-02 14:33:58.655904+00
1	Launching	Launching 1 rank in 1 pod, on the CPU.	23	5	2027-01-02 14:33:58.71798+00
1	Preparing	The pods are getting the code and the data ready.	24	5	2027-01-02 14:33:58.960681+00
1	Running	Training for 300 steps.	25	5	2027-01-02 14:34:01.297028+00
1	ReachedRung	Paused at step 90 of 300, with val/accuracy 66.67%. It goes on if its sweep promotes it.	26	5	2027-01-02 14:34:01.999629+00
\N	Submitted	Submitted by admin.	27	6	2027-01-02 14:34:02.047255+00
\N	Suspended	Suspended with its sweep. To go on: oarlock resume sweep-ck52hktdjb	28	6	2027-01-02 14:34:02.06234+00
\N	Submitted	Submitted by admin.	29	7	2027-01-02 14:34:02.106311+00
1	Launching	Launching 2 ranks in 1 pod, on the CPU.	30	7	2027-01-02 14:34:02.126201+00
1	Preparing	The pods are getting the code and the data ready.	31	7	2027-01-02 14:34:02.369729+00
1	Running	Scoring step 129 of job qzqq5zzsjw.	32	7	2027-01-02 14:34:04.62067+00
1	Succeeded	Scored 40 samples of the whole dataset.	33	7	2027-01-02 14:34:05.403978+00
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
\.


--
-- Data for Name: items; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.items (project, key, version, used_at, transferred_at, is_pushed, is_removed, removing_until) FROM stdin;
			2027-01-02 14:33:11.95988+00	\N	f	f	\N
default	indexes of s3://release-0.2.0/text/chats	4e4db5f9c4734f96	2027-01-02 14:33:14.155345+00	\N	f	f	\N
default	code/d4876c600def6c8aee1317fdce36010248ba525dc8d4c76c5655f6dd91d4c164.tar.gz	dc83b045583694dd	2027-01-02 14:33:26.589423+00	2027-01-02 14:33:26.574777+00	f	f	\N
default	indexes of s3://release-0.2.0/images.tar.gz	3e472b65bb46866d	2027-01-02 14:34:02.101507+00	\N	f	f	\N
default	jobs/qzqq5zzsjw	9f68c971328a5909	2027-01-02 14:34:02.102271+00	\N	f	f	\N
default	jobs/k78kk643b2/step-259	10731f49dda0f98b	\N	2027-01-02 14:34:05.767932+00	f	f	\N
default	jobs/qzqq5zzsjw/step-129	aaca4488f76e8888	2027-01-02 14:34:02.102911+00	2027-01-02 14:34:05.849815+00	f	f	\N
default	jobs/fmpfcmh72w/step-1	0891cb0c87498fed	\N	2027-01-02 14:34:05.891493+00	f	f	\N
default	jobs/p978n2rnwc/step-90	875675d74f3e01e3	\N	2027-01-02 14:34:05.94753+00	f	f	\N
\.


--
-- Data for Name: jobs; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.jobs (key, id, name, project, owner, idempotency_key, spec, submitted_digest, demand, passed_at, run_seconds, log_bytes, dataset_pin, source_uri, held_uri, phase, reason, message, step, total_steps, samples_per_second, eta_seconds, latest_metrics, unfolded_points, folded_id, leakage, findings, reviewed_at, failures, setbacks, resume_limit, restart_at, created_at, ended_at, deleted_at, purge, furthest_point_step, tokens_per_second, peak_flops_share, rungs, rung_scores, stop_at, rerun_of, sweep_id, trial, inherited_storage, finished_seconds, sound_step) FROM stdin;
1	k78kk643b2	text	default	admin	f8b7a5cf13bf43a98975fad77f8b9a0b	{"name": "text", "command": null, "task": "language", "model": {"name": "hf", "args": {}, "pretrained": "s3://release-0.2.0/text/model", "revision": null, "trustRemoteCode": false}, "lora": {"rank": 2, "alpha": 4.0, "targets": [], "dropout": 0.0}, "dataset": {"uri": "s3://release-0.2.0/text/chats", "format": "auto", "train": null, "validation": null, "test": null, "exclude": [], "accept": [], "columns": {"text": null, "messages": null, "prompt": null, "completion": null}, "holdOut": 0.1, "maxTokens": null, "maxUnreadable": 0.05}, "initFrom": null, "code": null, "image": null, "env": {}, "secrets": {}, "gpus": 0, "ranks": null, "nodes": null, "minNodes": null, "resources": {"cpu": null, "memory": null, "cache": null, "disk": null}, "syncInterval": 1, "sync": {"method": "average", "warmupSteps": 0, "withinPod": false, "bits": 32, "overlapSteps": 0, "scaleLr": false, "outerLr": null, "outerMomentum": null}, "shard": false, "checkpoint": {"every": "10m", "keepLast": null, "keepBest": null, "metric": "val/loss", "mode": "min"}, "evaluate": {"every": 100000, "answers": 3, "answerTokens": 128}, "epochs": null, "steps": 1000000, "batchSize": 8, "microBatchSize": null, "optimizer": {"name": "adamw", "lr": 0.001, "momentum": 0.9, "weightDecay": 0.0, "nesterov": false, "clipNorm": 1.0}, "schedule": {"name": "constant", "warmup": 0, "milestones": null, "factor": null}, "seed": 0, "precision": "auto", "compile": false, "recompute": "auto", "maxRestarts": 3, "stallTimeout": "10m", "gracePeriod": "auto", "timeout": null, "project": "default", "priority": 0, "suspend": false, "labels": {}, "nodeSelector": {}, "tolerations": []}	92be782b5138150dc8668b07d7aab6f0f7ec7291e30bb06a584953052053ccb0	{"ranks": 1, "gpus": 0, "nodes": null, "minNodes": null, "priority": 0, "isPreemptible": true, "nodeSelector": {}, "tolerations": [], "cpu": null, "memory": null, "disk": null, "cache": null, "namespace": null, "hasRun": true, "stepsAside": false}	\N	0	3506	{"fingerprint": "f2afdf10bdc17a546aca1d208d751366", "asOf": null, "profile": null, "heritage": {"preprocessing": null, "alphabet": [], "rescalesInput": false}, "modelRevision": "c6d87e4b03cb978505730cf6a5e62fc0"}	\N	\N	Suspended	Suspended	Suspended by admin. To go on: oarlock resume k78kk643b2	259	1000000	1397.9847907571493	\N	{"train/loss": [240, 5.8449742800690405], "train/token_accuracy": [240, 0.12186046511627907], "train/lr": [240, 0.001], "train/perplexity": [240, 345.4936555938364], "speed/tokens_per_second": [259, 47400.59048738068]}	54	0	\N	[]	2027-01-02 14:33:20.520375+00	0	0	\N	\N	2027-01-02 14:33:14.158035+00	2027-01-02 14:33:20.529523+00	\N	f	0	47400.59048738068	\N	[]	[]	\N	\N	\N	\N	[]	0	\N
3	fmpfcmh72w	script	default	admin	6923d353db12437fb827c287275f352d	{"name": "script", "command": ["python", "train.py"], "launch": "perRank", "dataset": null, "initFrom": null, "code": "sha256:d4876c600def6c8aee1317fdce36010248ba525dc8d4c76c5655f6dd91d4c164", "image": null, "env": {}, "secrets": {}, "gpus": 0, "ranks": null, "nodes": null, "minNodes": null, "resources": {"cpu": null, "memory": null, "cache": null, "disk": null}, "checkpoint": {"every": "10s", "keepLast": 3, "settle": "5s"}, "maxRestarts": 3, "gracePeriod": "auto", "timeout": null, "project": "default", "priority": 0, "preemptible": false, "suspend": false, "labels": {}, "nodeSelector": {}, "tolerations": []}	6b85368746f12e560fc879c6a2e763f9a70425ee61d23329dbef76cb244fff67	{"ranks": 1, "gpus": 0, "nodes": null, "minNodes": null, "priority": 0, "isPreemptible": false, "nodeSelector": {}, "tolerations": [], "cpu": null, "memory": null, "disk": null, "cache": null, "namespace": null, "hasRun": true, "stepsAside": false}	\N	0	433	\N	\N	\N	Suspended	Suspended	Suspended by admin. To go on: oarlock resume fmpfcmh72w	1	\N	\N	\N	{"val/loss": [1, 0.5]}	1	0	\N	[]	2027-01-02 14:33:33.751892+00	0	0	\N	\N	2027-01-02 14:33:26.590487+00	2027-01-02 14:33:33.757294+00	\N	f	0	\N	\N	[]	[]	\N	\N	\N	\N	[]	0	\N
2	qzqq5zzsjw	sharded	default	admin	b77bd9e079dd4f8c98d7109471f2ed5e	{"name": "sharded", "command": null, "task": "classification", "model": {"name": "mlp", "args": {"hidden": [4], "dropout": 0.0}, "pretrained": false}, "dataset": {"uri": "s3://release-0.2.0/images.tar.gz", "format": "auto", "train": null, "validation": null, "test": null, "exclude": [], "accept": [], "multiLabel": null, "labelFile": null, "columns": {"image": null, "label": null}, "holdOut": 0.1, "imageSize": null, "decodeSize": 256, "pixelRange": null, "maxUnreadable": 0.05}, "initFrom": null, "code": null, "image": null, "env": {}, "secrets": {}, "augment": {"crop": "auto", "flip": "auto", "shift": null, "minArea": null}, "gpus": 0, "ranks": 2, "nodes": null, "minNodes": null, "resources": {"cpu": null, "memory": null, "cache": null, "disk": null}, "syncInterval": 1, "sync": {"method": "average", "warmupSteps": 0, "withinPod": false, "bits": 32, "overlapSteps": 0, "scaleLr": false, "outerLr": null, "outerMomentum": null}, "shard": true, "checkpoint": {"every": "10m", "keepLast": null, "keepBest": null, "metric": "val/accuracy", "mode": "max"}, "evaluate": {"every": 100000}, "epochs": null, "steps": 1000000, "batchSize": 8, "microBatchSize": null, "optimizer": {"name": "adamw", "lr": 0.001, "momentum": 0.9, "weightDecay": 0.01, "nesterov": false, "clipNorm": null}, "schedule": {"name": "constant", "warmup": 0, "milestones": null, "factor": null}, "labelSmoothing": 0.0, "seed": 0, "precision": "auto", "compile": false, "maxRestarts": 3, "stallTimeout": "10m", "gracePeriod": "auto", "timeout": null, "project": "default", "priority": 0, "suspend": false, "labels": {}, "nodeSelector": {}, "tolerations": []}	f929cc6543924163d0b11d338bc34be9f86112d9fda3a8a38cb5e85ea8c86afd	{"ranks": 2, "gpus": 0, "nodes": null, "minNodes": null, "priority": 0, "isPreemptible": true, "nodeSelector": {}, "tolerations": [], "cpu": null, "memory": null, "disk": null, "cache": null, "namespace": null, "hasRun": true, "stepsAside": false}	\N	0	2917	{"fingerprint": "cf1db445796e872733cf062244d17c68", "asOf": null, "profile": {"height": 4, "width": 4, "isUniform": true, "mean": [0.504, 0.4965, 0.4966], "std": [0.2918, 0.287, 0.2946], "storedBytes": 119, "decodedBytes": 48, "aspect": 1.0, "widestAspect": 1.0, "pixelRange": "type"}, "heritage": {"preprocessing": null, "alphabet": [], "rescalesInput": false}, "modelRevision": null}	\N	\N	Suspended	Suspended	Suspended by admin. To go on: oarlock resume qzqq5zzsjw	129	1000000	460.1745952530895	\N	{"train/loss": [120, 0.602753333948754], "train/accuracy": [120, 0.6013513513513513], "train/lr": [120, 0.001]}	21	0	\N	[]	2027-01-02 14:33:26.323911+00	0	0	\N	\N	2027-01-02 14:33:20.890625+00	2027-01-02 14:33:26.32937+00	\N	f	0	\N	\N	[]	[]	\N	\N	\N	\N	[]	0	\N
4	qhqz29k2bk	crashed	default	admin	2b0116fe77014673af1772bc7de974ff	{"name": "crashed", "command": null, "task": "classification", "model": {"name": "mlp", "args": {"hidden": [4], "dropout": 0.0}, "pretrained": false}, "dataset": {"uri": "s3://release-0.2.0/images.tar.gz", "format": "auto", "train": null, "validation": null, "test": null, "exclude": [], "accept": [], "multiLabel": null, "labelFile": null, "columns": {"image": null, "label": null}, "holdOut": 0.1, "imageSize": null, "decodeSize": 256, "pixelRange": null, "maxUnreadable": 0.05}, "initFrom": null, "code": null, "image": null, "env": {}, "secrets": {}, "augment": {"crop": "auto", "flip": "auto", "shift": null, "minArea": null}, "gpus": 0, "ranks": null, "nodes": null, "minNodes": null, "resources": {"cpu": null, "memory": null, "cache": null, "disk": null}, "syncInterval": 1, "sync": {"method": "average", "warmupSteps": 0, "withinPod": false, "bits": 32, "overlapSteps": 0, "scaleLr": false, "outerLr": null, "outerMomentum": null}, "shard": false, "checkpoint": {"every": "10m", "keepLast": null, "keepBest": null, "metric": "val/accuracy", "mode": "max"}, "evaluate": {"every": 100000}, "epochs": null, "steps": 1000000, "batchSize": 8, "microBatchSize": null, "optimizer": {"name": "adamw", "lr": 0.001, "momentum": 0.9, "weightDecay": 0.01, "nesterov": false, "clipNorm": null}, "schedule": {"name": "constant", "warmup": 0, "milestones": null, "factor": null}, "labelSmoothing": 0.0, "seed": 0, "precision": "auto", "compile": false, "maxRestarts": 0, "stallTimeout": "10m", "gracePeriod": "auto", "timeout": null, "project": "default", "priority": 0, "suspend": false, "labels": {}, "nodeSelector": {}, "tolerations": []}	df8bf1204224cc58c44999b83af8530b7505d9739004ddb4c44284fb8c643765	{"ranks": 1, "gpus": 0, "nodes": null, "minNodes": null, "priority": 0, "isPreemptible": true, "nodeSelector": {}, "tolerations": [], "cpu": null, "memory": null, "disk": null, "cache": null, "namespace": null, "hasRun": true, "stepsAside": false}	\N	0	3314	{"fingerprint": "cf1db445796e872733cf062244d17c68", "asOf": null, "profile": {"height": 4, "width": 4, "isUniform": true, "mean": [0.504, 0.4965, 0.4966], "std": [0.2918, 0.287, 0.2946], "storedBytes": 119, "decodedBytes": 48, "aspect": 1.0, "widestAspect": 1.0, "pixelRange": "type"}, "heritage": {"preprocessing": null, "alphabet": [], "rescalesInput": false}, "modelRevision": null}	\N	\N	Failed	Crashed	Rank 0 was ended by signal 9 (Killed). See the job's logs.	18060	1000000	6661.688511936337	\N	{"train/loss": [18060, 1.8467104266204768e-05], "train/accuracy": [18060, 1.0], "train/lr": [18060, 0.001]}	2712	0	\N	[{"code": "DecodeBound", "evidence": "31% of each step is a wait for data, and the loaders spend 100% of their time decoding and augmenting.", "advice": "Raise `resources.cpu`, or lower `dataset.decodeSize` in a new job.", "figures": {"share": 0.3076417589365347, "fetchSeconds": 0.0, "decodeSeconds": 0.0007093990061548539}, "changes": {}, "gain": null}]	2027-01-02 14:33:57.182558+00	0	0	\N	\N	2027-01-02 14:33:34.233417+00	2027-01-02 14:33:57.197899+00	\N	f	17998	\N	\N	[]	[]	\N	\N	\N	\N	[]	0	\N
5	p978n2rnwc	sweep-1	default	admin	\N	{"name": "sweep-1", "command": null, "task": "classification", "model": {"name": "mlp", "args": {"hidden": [4], "dropout": 0.0}, "pretrained": false}, "dataset": {"uri": "s3://release-0.2.0/images.tar.gz", "format": "auto", "train": null, "validation": null, "test": null, "exclude": [], "accept": [], "multiLabel": null, "labelFile": null, "columns": {"image": null, "label": null}, "holdOut": 0.1, "imageSize": null, "decodeSize": 256, "pixelRange": null, "maxUnreadable": 0.05}, "initFrom": null, "code": null, "image": null, "env": {}, "secrets": {}, "augment": {"crop": "auto", "flip": "auto", "shift": null, "minArea": null}, "gpus": 0, "ranks": null, "nodes": null, "minNodes": null, "resources": {"cpu": null, "memory": null, "cache": null, "disk": null}, "syncInterval": 1, "sync": {"method": "average", "warmupSteps": 0, "withinPod": false, "bits": 32, "overlapSteps": 0, "scaleLr": false, "outerLr": null, "outerMomentum": null}, "shard": false, "checkpoint": {"every": "10m", "keepLast": null, "keepBest": null, "metric": "val/accuracy", "mode": "max"}, "evaluate": {"every": 100000}, "epochs": null, "steps": 300, "batchSize": 8, "microBatchSize": null, "optimizer": {"name": "adamw", "lr": 0.0003, "momentum": 0.9, "weightDecay": 0.01, "nesterov": false, "clipNorm": null}, "schedule": {"name": "constant", "warmup": 0, "milestones": null, "factor": null}, "labelSmoothing": 0.0, "seed": 0, "precision": "auto", "compile": false, "maxRestarts": 3, "stallTimeout": "10m", "gracePeriod": "auto", "timeout": null, "project": "default", "priority": 0, "suspend": false, "labels": {"oarlock.dev/sweep": "sweep-ck52hktdjb"}, "nodeSelector": {}, "tolerations": []}		{"ranks": 1, "gpus": 0, "nodes": null, "minNodes": null, "priority": 0, "isPreemptible": true, "nodeSelector": {}, "tolerations": [], "cpu": null, "memory": null, "disk": null, "cache": null, "namespace": null, "hasRun": true, "stepsAside": false}	\N	0.595908	2309	{"fingerprint": "cf1db445796e872733cf062244d17c68", "asOf": null, "profile": {"height": 4, "width": 4, "isUniform": true, "mean": [0.504, 0.4965, 0.4966], "std": [0.2918, 0.287, 0.2946], "storedBytes": 119, "decodedBytes": 48, "aspect": 1.0, "widestAspect": 1.0, "pixelRange": "type"}, "heritage": {"preprocessing": null, "alphabet": [], "rescalesInput": false}, "modelRevision": null}	\N	\N	Suspended	ReachedRung	Paused at step 90 of 300, with val/accuracy 66.67%. It goes on if its sweep promotes it.	90	300	4686.784875910267	\N	{"train/loss": [90, 0.6318307399749756], "train/accuracy": [90, 0.6], "train/lr": [90, 0.0003], "val/loss": [90, 0.6229658126831055], "val/accuracy": [90, 0.6666666666666666], "val/samples": [90, 3.0]}	273	0	\N	[]	2027-01-02 14:34:01.991229+00	0	0	\N	\N	2027-01-02 14:33:58.652231+00	2027-01-02 14:34:01.999681+00	\N	f	0	\N	\N	[0.3]	[{"share": 0.3, "step": 90, "score": 0.6666666666666666}]	0.3	\N	sweep-ck52hktdjb	1	[]	0	\N
7	r4b325vdcc	sharded-evaluation	default	admin	692c8e8ab5f54774a9e80f4958de59d6	{"name": "sharded-evaluation", "command": null, "task": "classification", "model": {"name": "mlp", "args": {"hidden": [4], "dropout": 0.0}, "pretrained": false}, "dataset": {"uri": "s3://release-0.2.0/images.tar.gz", "format": "auto", "train": null, "validation": null, "test": null, "exclude": [], "accept": [], "labelFile": null, "columns": {"image": null, "label": null}, "maxUnreadable": 0.05}, "initFrom": {"job": "qzqq5zzsjw", "checkpoint": 129, "uri": null}, "evaluateOnly": true, "code": null, "image": null, "env": {}, "secrets": {}, "gpus": 0, "ranks": 2, "nodes": null, "resources": {"cpu": null, "memory": null, "cache": null, "disk": null}, "shard": true, "checkpoint": {}, "evaluate": {}, "batchSize": 8, "microBatchSize": null, "seed": 0, "precision": "auto", "maxRestarts": 3, "stallTimeout": "10m", "gracePeriod": "auto", "timeout": null, "project": "default", "priority": 0, "suspend": false, "labels": {}, "nodeSelector": {}, "tolerations": []}	8842fb604df4d9a59ea38d51376734373848f1d5d9007114544e63ac42200b42	{"ranks": 2, "gpus": 0, "nodes": null, "minNodes": null, "priority": 0, "isPreemptible": true, "nodeSelector": {}, "tolerations": [], "cpu": null, "memory": null, "disk": null, "cache": null, "namespace": null, "hasRun": true, "stepsAside": false}	\N	0	1904	{"fingerprint": "61d4e75276e22e08a59f8f9b06f89991", "asOf": null, "profile": {"height": 4, "width": 4, "isUniform": true, "mean": [0.5081, 0.4934, 0.4985], "std": [0.2916, 0.2892, 0.2941], "storedBytes": 119, "decodedBytes": 48, "aspect": 1.0, "widestAspect": 1.0, "pixelRange": "type"}, "heritage": {"preprocessing": {"channels": 3, "height": 4, "width": 4, "centreCrop": 1.0, "decodeSize": 256, "pixelRange": "type", "mean": [0.504, 0.4965, 0.4966], "std": [0.2918, 0.287, 0.2946]}, "alphabet": [], "rescalesInput": false}, "modelRevision": null}	s3://release-0.2.0/kinds/projects/default/jobs/qzqq5zzsjw/attempt-1/checkpoints/step-000000129	\N	Succeeded	\N	\N	5	5	1551.5475890300484	\N	{"test/loss": [129, 0.5734245896339416], "test/accuracy": [129, 0.65], "test/samples": [129, 40.0], "test/precision_macro": [129, 0.7941176470588236], "test/recall_macro": [129, 0.65], "test/f1_macro": [129, 0.6011396011396011]}	6	0	\N	[]	\N	0	0	\N	\N	2027-01-02 14:34:02.103937+00	2027-01-02 14:34:05.404029+00	\N	f	0	\N	\N	[]	[]	\N	\N	\N	\N	[]	0	\N
6	xj7395qgtp	sweep-2	default	admin	\N	{"name": "sweep-2", "command": null, "task": "classification", "model": {"name": "mlp", "args": {"hidden": [4], "dropout": 0.0}, "pretrained": false}, "dataset": {"uri": "s3://release-0.2.0/images.tar.gz", "format": "auto", "train": null, "validation": null, "test": null, "exclude": [], "accept": [], "multiLabel": null, "labelFile": null, "columns": {"image": null, "label": null}, "holdOut": 0.1, "imageSize": null, "decodeSize": 256, "pixelRange": null, "maxUnreadable": 0.05}, "initFrom": null, "code": null, "image": null, "env": {}, "secrets": {}, "augment": {"crop": "auto", "flip": "auto", "shift": null, "minArea": null}, "gpus": 0, "ranks": null, "nodes": null, "minNodes": null, "resources": {"cpu": null, "memory": null, "cache": null, "disk": null}, "syncInterval": 1, "sync": {"method": "average", "warmupSteps": 0, "withinPod": false, "bits": 32, "overlapSteps": 0, "scaleLr": false, "outerLr": null, "outerMomentum": null}, "shard": false, "checkpoint": {"every": "10m", "keepLast": null, "keepBest": null, "mode": "max"}, "evaluate": {"every": 100000}, "epochs": null, "steps": 300, "batchSize": 8, "microBatchSize": null, "optimizer": {"name": "adamw", "lr": 0.001, "momentum": 0.9, "weightDecay": 0.01, "nesterov": false, "clipNorm": null}, "schedule": {"name": "constant", "warmup": 0, "milestones": null, "factor": null}, "labelSmoothing": 0.0, "seed": 0, "precision": "auto", "compile": false, "maxRestarts": 3, "stallTimeout": "10m", "gracePeriod": "auto", "timeout": null, "project": "default", "priority": 0, "suspend": false, "labels": {"oarlock.dev/sweep": "sweep-ck52hktdjb"}, "nodeSelector": {}, "tolerations": []}		{"ranks": 1, "gpus": 0, "nodes": null, "minNodes": null, "priority": 0, "isPreemptible": true, "nodeSelector": {}, "tolerations": [], "cpu": null, "memory": null, "disk": null, "cache": null, "namespace": null, "hasRun": false, "stepsAside": false}	\N	0	0	{"fingerprint": "cf1db445796e872733cf062244d17c68", "asOf": null, "profile": {"height": 4, "width": 4, "isUniform": true, "mean": [0.504, 0.4965, 0.4966], "std": [0.2918, 0.287, 0.2946], "storedBytes": 119, "decodedBytes": 48, "aspect": 1.0, "widestAspect": 1.0, "pixelRange": "type"}, "heritage": {"preprocessing": null, "alphabet": [], "rescalesInput": false}, "modelRevision": null}	\N	\N	Suspended	Suspended	Suspended with its sweep. To go on: oarlock resume sweep-ck52hktdjb	0	\N	\N	\N	{}	0	0	\N	[]	\N	0	0	\N	\N	2027-01-02 14:34:02.044431+00	2027-01-02 14:34:02.062381+00	\N	f	0	\N	\N	[0.3]	[]	0.3	\N	sweep-ck52hktdjb	2	["s3://release-0.2.0/kinds/projects/default/jobs/p978n2rnwc/attempt-1"]	0	\N
\.


--
-- Data for Name: labels; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.labels (job_key, name, value) FROM stdin;
5	oarlock.dev/sweep	sweep-ck52hktdjb
6	oarlock.dev/sweep	sweep-ck52hktdjb
\.


--
-- Data for Name: ledgers; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.ledgers (attempt_id, rank, node, totals, at_last_step, marks) FROM stdin;
qhqz29k2bk-1	0	vm	{"data": 6.151523756678216, "compute": 13.521047550457297, "sync": 0.3231658708828036, "checkpoint": 0.02045984598225914, "steps": 18019, "tokens": 0, "fetch": 0.0, "decode": 0.0007093990061548539}	{"data": 6.151523756678216, "compute": 13.521047550457297, "sync": 0.3231658708828036, "checkpoint": 0.02045984598225914, "steps": 18019, "tokens": 0, "fetch": 0.0, "decode": 0.0007093990061548539}	[{}, {"data": 4.92413807540288, "compute": 10.814024697916466, "sync": 0.25904783568694256, "checkpoint": 0.016017338988604024, "steps": 14435, "tokens": 0, "fetch": 0.0, "decode": 0.0007093990061548539}]
k78kk643b2-1	0	vm	{"data": 0.09424987796955975, "compute": 1.3448794020223431, "sync": 0.018649967016244773, "checkpoint": 0.016573607994359918, "steps": 259, "tokens": 70254, "fetch": 0.0, "decode": 0.0}	{"data": 0.09424987796955975, "compute": 1.3448794020223431, "sync": 0.018649967016244773, "checkpoint": 0.016573607994359918, "steps": 259, "tokens": 70254, "fetch": 0.0, "decode": 0.0}	[{}, {}]
p978n2rnwc-1	0	vm	{"data": 0.04566901400539791, "compute": 0.08522957099194173, "sync": 0.010085868001624476, "checkpoint": 0.03607914800522849, "evaluate": 0.028789673000574112, "steps": 90, "tokens": 0, "fetch": 0.0, "decode": 0.0008782900040387176}	{"data": 0.04566901400539791, "compute": 0.08522957099194173, "sync": 0.010085868001624476, "checkpoint": 0.03607914800522849, "evaluate": 0.028789673000574112, "steps": 90, "tokens": 0, "fetch": 0.0, "decode": 0.0008782900040387176}	[{}, {}]
qzqq5zzsjw-1	0	vm	{"data": 0.07102082900382811, "compute": 0.18225108301703585, "sync": 1.8184830129830516, "checkpoint": 0.060269339999649674, "steps": 129, "tokens": 0, "fetch": 0.0005476010192069225, "decode": 0.01896878999832552}	{"data": 0.07102082900382811, "compute": 0.18225108301703585, "sync": 1.8184830129830516, "checkpoint": 0.060269339999649674, "steps": 129, "tokens": 0, "fetch": 0.0005476010192069225, "decode": 0.01896878999832552}	[{}, {}]
qzqq5zzsjw-1	1	vm	{"data": 0.06816170905949548, "compute": 0.18413553186837817, "sync": 1.8201528480713023, "checkpoint": 0.060741250999853946, "steps": 129, "tokens": 0, "fetch": 0.0005225290224188939, "decode": 0.023128473992983345}	{"data": 0.06816170905949548, "compute": 0.18413553186837817, "sync": 1.8201528480713023, "checkpoint": 0.060741250999853946, "steps": 129, "tokens": 0, "fetch": 0.0005225290224188939, "decode": 0.023128473992983345}	[{}, {}]
r4b325vdcc-1	0	vm	{"data": 0.0111790450027911, "compute": 0.021778971997264307, "evaluate": 0.02154999100457644, "steps": 5, "tokens": 0, "fetch": 0.00025631400058045983, "decode": 0.021648587004165165}	{"data": 0.0111790450027911, "compute": 0.021778971997264307, "evaluate": 0.02154999100457644, "steps": 5, "tokens": 0, "fetch": 0.00025631400058045983, "decode": 0.021648587004165165}	[{}, {}]
r4b325vdcc-1	1	vm	{"data": 0.010789453008328564, "compute": 0.02078907599207014, "evaluate": 0.02219587499712361, "steps": 5, "tokens": 0, "fetch": 0.0002264499999000691, "decode": 0.024909569990995806}	{"data": 0.010789453008328564, "compute": 0.02078907599207014, "evaluate": 0.02219587499712361, "steps": 5, "tokens": 0, "fetch": 0.0002264499999000691, "decode": 0.024909569990995806}	[{}, {}]
fmpfcmh72w-1	0	\N	{"compute": 5.32139155400364, "steps": 0, "tokens": 0, "fetch": 0.0, "decode": 0.0}	{"compute": 0.4966404890001286, "steps": 0, "tokens": 0, "fetch": 0.0, "decode": 0.0}	[{}, {}]
\.


--
-- Data for Name: logs; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.logs (attempt, pod, rank, text, id, job_key, "time") FROM stdin;
1	0	0	Devices: CPU, 2 threads a rank; 1 rank in 1 pod; precision fp32; torch 2.14.1+cu130.	1	1	2027-01-02 14:33:18.08417+00
1	0	0	Index: f2afdf10bdc17a546aca1d208d751366, built in 0.1s.	2	1	2027-01-02 14:33:18.24506+00
1	0	0	Dataset: 32 training and 8 validation samples.	3	1	2027-01-02 14:33:18.255444+00
1	0	0	Text: chats (messages); train from train.jsonl; validation from validation.jsonl.	4	1	2027-01-02 14:33:18.25549+00
1	0	0	Train: 32 samples with 1,085 tokens, 215 of them trained; the longest has 55; 0 cut at 128.	5	1	2027-01-02 14:33:18.255509+00
1	0	0	Validation: 8 samples with 241 tokens, 50 of them trained; the longest has 50; 0 cut at 128.	6	1	2027-01-02 14:33:18.255526+00
1	0	0	A sample (train.jsonl, line 1), with the trained tokens between ⟦ and ⟧:	7	1	2027-01-02 14:33:18.255547+00
1	0	0	  | <s><|start|>user	8	1	2027-01-02 14:33:18.255574+00
1	0	0	  | 41. Please, what colour is coal?<|end|>	9	1	2027-01-02 14:33:18.255595+00
1	0	0	  | <|start|>assistant	10	1	2027-01-02 14:33:18.25561+00
1	0	0	  | ⟦It is black.<|end|>⟧	11	1	2027-01-02 14:33:18.255628+00
1	0	0	  | 	12	1	2027-01-02 14:33:18.255644+00
1	0	0	LoRA: rank 2 on c_attn, c_fc, c_proj; 256 parameters train.	13	1	2027-01-02 14:33:18.387113+00
1	0	0	Micro-batches: up to 1,024 tokens or 8 samples, without recomputation.	14	1	2027-01-02 14:33:18.389292+00
1	0	0	Samples are packed.	15	1	2027-01-02 14:33:18.420706+00
1	0	0	Model: s3://release-0.2.0/text/model, 5,240 parameters; one rank, so nothing to sync.	16	1	2027-01-02 14:33:18.441117+00
1	0	0	Recipe: 1,000,000 steps of 8 samples (4 an epoch), adamw at 0.001, constant after 0 warm-up steps.	17	1	2027-01-02 14:33:18.441219+00
1	0	0	step 173/1,000,000  train/loss 5.852  train/token_accuracy 9.30%  train/lr 0.001  train/perplexity 348  1,388 samples/s  47,030 tokens/s  1h 36m left	18	1	2027-01-02 14:33:19.451465+00
1	0	\N	Pod 0 was told to stop, and has 2m 00s to save, or up to 1h 00m while its save advances.	19	1	2027-01-02 14:33:19.926885+00
1	0	0	step 259/1,000,000  train/loss 5.845  train/token_accuracy 12.19%  train/lr 0.001  train/perplexity 345.5  1,398 samples/s  47,401 tokens/s  1h 35m left	20	1	2027-01-02 14:33:19.948051+00
1	0	\N	Pod 0 was told to stop, and the job saved step 259.	21	1	2027-01-02 14:33:19.9664+00
1	0	0	Devices: CPU, 1 thread a rank; 2 ranks in 1 pod; precision fp32; torch 2.14.1+cu130.	22	2	2027-01-02 14:33:23.106533+00
1	0	0	Index: cf1db445796e872733cf062244d17c68, built in 0.2s.	23	2	2027-01-02 14:33:23.278278+00
1	0	0	Images: folders; 2 classes; the model sees 3x4x4.	24	2	2027-01-02 14:33:23.318445+00
1	0	0	Dataset: 37 training and 3 validation samples.	25	2	2027-01-02 14:33:23.343943+00
1	0	0	Labels come from the folders' names. Splits come from `dataset.holdOut`.	26	2	2027-01-02 14:33:23.344042+00
1	0	0	There is no validation split, so about 10% is held out: 3 samples.	27	2	2027-01-02 14:33:23.344066+00
1	0	0	Augmentation: none. Nothing is added by default, since the classes may be digits or letters.	28	2	2027-01-02 14:33:23.344085+00
1	0	0	Cache: 21.5 GB for about 5.52 kB as stored and 191 kB decoded: all of it fits.	29	2	2027-01-02 14:33:23.344106+00
1	0	0	Loading: 1 worker a rank, each with up to 16 requests at once; the images then stay on the device.	30	2	2027-01-02 14:33:23.344124+00
1	0	0	Sharding: each rank holds 400 B of weights in slices, and 24 B whole. The model runs in 2 blocks, and gathers up to 768 B at a time.	31	2	2027-01-02 14:33:23.529701+00
1	0	0	Model: mlp, 206 parameters; it is sharded over 2 ranks, which sum their gradients every step (FSDP2).	32	2	2027-01-02 14:33:23.543571+00
1	0	0	Recipe: 1,000,000 steps of 8 samples (5 an epoch), adamw at 0.001, constant after 0 warm-up steps.	33	2	2027-01-02 14:33:23.543668+00
1	0	0	step 60/1,000,000  train/loss 0.6904  train/accuracy 48.65%  train/lr 0.001  445 samples/s  4h 37m left	34	2	2027-01-02 14:33:24.5519+00
1	0	\N	Pod 0 was told to stop, and has 2m 00s to save, or up to 1h 00m while its save advances.	35	2	2027-01-02 14:33:25.613379+00
1	0	0	step 129/1,000,000  train/loss 0.6028  train/accuracy 60.14%  train/lr 0.001  460 samples/s  4h 28m left	36	2	2027-01-02 14:33:25.686816+00
1	0	\N	Pod 0 was told to stop, and the job saved step 129.	37	2	2027-01-02 14:33:25.717498+00
1	0	\N	Pod 0 was told to stop, and passes SIGTERM on to the script.	38	3	2027-01-02 14:33:32.539824+00
1	0	\N	Published snapshot 1 of the output: 3 files, 32 B.	39	3	2027-01-02 14:33:32.603412+00
1	0	\N	Pod 0 was told to stop.	40	3	2027-01-02 14:33:33.107289+00
1	0	0	Devices: CPU, 2 threads a rank; 1 rank in 1 pod; precision fp32; torch 2.14.1+cu130.	41	4	2027-01-02 14:33:36.387455+00
1	0	0	Index: cf1db445796e872733cf062244d17c68, as built before.	42	4	2027-01-02 14:33:36.392174+00
1	0	0	Images: folders; 2 classes; the model sees 3x4x4.	43	4	2027-01-02 14:33:36.443507+00
1	0	0	Dataset: 37 training and 3 validation samples.	44	4	2027-01-02 14:33:36.443612+00
1	0	0	Labels come from the folders' names. Splits come from `dataset.holdOut`.	45	4	2027-01-02 14:33:36.443633+00
1	0	0	There is no validation split, so about 10% is held out: 3 samples.	46	4	2027-01-02 14:33:36.443651+00
1	0	0	Augmentation: none. Nothing is added by default, since the classes may be digits or letters.	47	4	2027-01-02 14:33:36.44367+00
1	0	0	Cache: 21.5 GB for about 5.52 kB as stored and 191 kB decoded: all of it fits. 160 kB is already there.	48	4	2027-01-02 14:33:36.443693+00
1	0	0	Loading: 2 workers a rank, each with up to 16 requests at once; the images then stay on the device.	49	4	2027-01-02 14:33:36.443714+00
1	0	0	Model: mlp, 206 parameters; one rank, so nothing to sync.	50	4	2027-01-02 14:33:36.482571+00
1	0	0	Recipe: 1,000,000 steps of 8 samples (5 an epoch), adamw at 0.001, constant after 0 warm-up steps.	51	4	2027-01-02 14:33:36.48276+00
1	0	0	step 909/1,000,000  train/loss 0.06255  train/accuracy 99.32%  train/lr 0.001  6,725 samples/s  18m 20s left	52	4	2027-01-02 14:33:37.487219+00
1	0	0	A restore point in memory costs 1.1 ms, so one is taken about every 1.0s.	53	4	2027-01-02 14:33:39.498233+00
1	0	0	step 4,527/1,000,000  train/loss 0.005997  train/accuracy 100.00%  train/lr 0.001  6,694 samples/s  18m 21s left	54	4	2027-01-02 14:33:41.491502+00
1	0	0	step 8,146/1,000,000  train/loss 0.001156  train/accuracy 100.00%  train/lr 0.001  6,692 samples/s  18m 17s left	55	4	2027-01-02 14:33:45.494807+00
1	0	0	step 11,739/1,000,000  train/loss 0.0002523  train/accuracy 100.00%  train/lr 0.001  6,677 samples/s  18m 15s left	56	4	2027-01-02 14:33:49.497894+00
1	0	0	step 15,329/1,000,000  train/loss 5.656e-05  train/accuracy 100.00%  train/lr 0.001  6,667 samples/s  18m 13s left	57	4	2027-01-02 14:33:53.500866+00
1	0	\N	Rank 0 was ended by signal 9 (Killed). See the job's logs.	58	4	2027-01-02 14:33:56.577541+00
1	0	0	Devices: CPU, 2 threads a rank; 1 rank in 1 pod; precision fp32; torch 2.14.1+cu130.	59	5	2027-01-02 14:34:01.015177+00
1	0	0	Index: cf1db445796e872733cf062244d17c68, as built before.	60	5	2027-01-02 14:34:01.015304+00
1	0	0	Images: folders; 2 classes; the model sees 3x4x4.	61	5	2027-01-02 14:34:01.090881+00
1	0	0	Dataset: 37 training and 3 validation samples.	62	5	2027-01-02 14:34:01.092098+00
1	0	0	Labels come from the folders' names. Splits come from `dataset.holdOut`.	63	5	2027-01-02 14:34:01.092151+00
1	0	0	There is no validation split, so about 10% is held out: 3 samples.	64	5	2027-01-02 14:34:01.09217+00
1	0	0	Augmentation: none. Nothing is added by default, since the classes may be digits or letters.	65	5	2027-01-02 14:34:01.09219+00
1	0	0	Cache: 21.5 GB for about 5.52 kB as stored and 191 kB decoded: all of it fits. 160 kB is already there.	66	5	2027-01-02 14:34:01.092212+00
1	0	0	Loading: 2 workers a rank, each with up to 16 requests at once; the images then stay on the device.	67	5	2027-01-02 14:34:01.092234+00
1	0	0	Model: mlp, 206 parameters; one rank, so nothing to sync.	68	5	2027-01-02 14:34:01.166741+00
1	0	0	Recipe: 300 steps of 8 samples (5 an epoch), adamw at 0.0003, constant after 0 warm-up steps.	69	5	2027-01-02 14:34:01.166961+00
1	0	0	step 90/300  train/loss 0.6318  train/accuracy 60.00%  train/lr 0.0003  val/loss 0.623  val/accuracy 66.67%  4,687 samples/s  0.3s left	70	5	2027-01-02 14:34:01.378132+00
1	0	0	Pausing at step 90 of 300, which is a rung of the sweep.	71	5	2027-01-02 14:34:01.378181+00
1	0	0	Devices: CPU, 1 thread a rank; 2 ranks in 1 pod; precision fp32; torch 2.14.1+cu130.	72	7	2027-01-02 14:34:04.289193+00
1	0	0	Index: 61d4e75276e22e08a59f8f9b06f89991, built in 0.1s.	73	7	2027-01-02 14:34:04.387045+00
1	0	0	Images: folders; 2 classes; the model sees 3x4x4.	74	7	2027-01-02 14:34:04.420255+00
1	0	0	Dataset: 40 samples of the whole dataset.	75	7	2027-01-02 14:34:04.423596+00
1	0	0	Labels come from the folders' names.	76	7	2027-01-02 14:34:04.423662+00
1	0	0	Preprocessing: that of the weights which the job starts from.	77	7	2027-01-02 14:34:04.423685+00
1	0	0	Cache: 21.5 GB for about 5.52 kB as stored and 191 kB decoded: all of it fits.	78	7	2027-01-02 14:34:04.423703+00
1	0	0	Loading: 1 worker a rank, each with up to 16 requests at once.	79	7	2027-01-02 14:34:04.423724+00
1	0	0	Loaded 4 of the model's 4 tensors from step 129 of job qzqq5zzsjw.	80	7	2027-01-02 14:34:04.442805+00
1	0	0	Sharding: each rank holds 400 B of weights in slices, and 24 B whole. The model runs in 2 blocks, and gathers up to 768 B at a time.	81	7	2027-01-02 14:34:04.58133+00
1	0	0	step 5/5  test/loss 0.5734  test/accuracy 65.00%  test/precision_macro 0.7941  test/recall_macro 0.65  test/f1_macro 0.6011  1,552 samples/s	82	7	2027-01-02 14:34:04.638181+00
\.


--
-- Data for Name: members; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.members ("user", project, role) FROM stdin;
\.


--
-- Data for Name: metrics; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.metrics (attempt, name, step, value, id, job_key, "time") FROM stdin;
1	train/loss	1	5.958029556274414	1	1	2027-01-02 14:33:18.491323+00
1	train/token_accuracy	1	0	2	1	2027-01-02 14:33:18.491323+00
1	train/lr	1	0.001	3	1	2027-01-02 14:33:18.491323+00
1	train/perplexity	1	386.84711228343997	4	1	2027-01-02 14:33:18.491323+00
1	train/loss	20	5.956550015804273	5	1	2027-01-02 14:33:18.590599+00
1	train/token_accuracy	20	0	6	1	2027-01-02 14:33:18.590599+00
1	train/lr	20	0.001	7	1	2027-01-02 14:33:18.590599+00
1	train/perplexity	20	386.27517952822006	8	1	2027-01-02 14:33:18.590599+00
1	train/loss	40	5.927946635401526	9	1	2027-01-02 14:33:18.703637+00
1	train/token_accuracy	40	0.010232558139534883	10	1	2027-01-02 14:33:18.703637+00
1	train/lr	40	0.001	11	1	2027-01-02 14:33:18.703637+00
1	train/perplexity	40	375.3829239113068	12	1	2027-01-02 14:33:18.703637+00
1	train/loss	60	5.893402497047601	13	1	2027-01-02 14:33:18.807683+00
1	train/token_accuracy	60	0.09581395348837209	14	1	2027-01-02 14:33:18.807683+00
1	train/lr	60	0.001	15	1	2027-01-02 14:33:18.807683+00
1	train/perplexity	60	362.63705915202286	16	1	2027-01-02 14:33:18.807683+00
1	train/loss	80	5.874811699445858	17	1	2027-01-02 14:33:18.88046+00
1	train/token_accuracy	80	0.14418604651162792	18	1	2027-01-02 14:33:18.88046+00
1	train/lr	80	0.001	19	1	2027-01-02 14:33:18.88046+00
1	train/perplexity	80	355.9576273412912	20	1	2027-01-02 14:33:18.88046+00
1	train/loss	100	5.865571303256722	21	1	2027-01-02 14:33:18.987414+00
1	train/token_accuracy	100	0.12930232558139534	22	1	2027-01-02 14:33:18.987414+00
1	train/lr	100	0.001	23	1	2027-01-02 14:33:18.987414+00
1	train/perplexity	100	352.6835878452547	24	1	2027-01-02 14:33:18.987414+00
1	train/loss	120	5.8593402383493824	25	1	2027-01-02 14:33:19.115651+00
1	train/token_accuracy	120	0.12558139534883722	26	1	2027-01-02 14:33:19.115651+00
1	train/lr	120	0.001	27	1	2027-01-02 14:33:19.115651+00
1	train/perplexity	120	350.49282599551503	28	1	2027-01-02 14:33:19.115651+00
1	train/loss	140	5.854848320539608	29	1	2027-01-02 14:33:19.242268+00
1	train/token_accuracy	140	0.10511627906976745	30	1	2027-01-02 14:33:19.242268+00
1	train/lr	140	0.001	31	1	2027-01-02 14:33:19.242268+00
1	train/perplexity	140	348.9219717436251	32	1	2027-01-02 14:33:19.242268+00
1	train/loss	160	5.852132653524709	33	1	2027-01-02 14:33:19.36803+00
1	train/token_accuracy	160	0.09302325581395349	34	1	2027-01-02 14:33:19.36803+00
1	train/lr	160	0.001	35	1	2027-01-02 14:33:19.36803+00
1	train/perplexity	160	347.9757013134347	36	1	2027-01-02 14:33:19.36803+00
1	speed/tokens_per_second	173	47030.21600803569	37	1	2027-01-02 14:33:19.451141+00
1	train/loss	180	5.849831344249637	38	1	2027-01-02 14:33:19.498007+00
1	train/token_accuracy	180	0.10697674418604651	39	1	2027-01-02 14:33:19.498007+00
1	train/lr	180	0.001	40	1	2027-01-02 14:33:19.498007+00
1	train/perplexity	180	347.1758223419651	41	1	2027-01-02 14:33:19.498007+00
1	train/loss	200	5.847960772847021	42	1	2027-01-02 14:33:19.599833+00
1	train/token_accuracy	200	0.10883720930232559	43	1	2027-01-02 14:33:19.599833+00
1	train/lr	200	0.001	44	1	2027-01-02 14:33:19.599833+00
1	train/perplexity	200	346.5270121890556	45	1	2027-01-02 14:33:19.599833+00
1	train/loss	220	5.846419422238372	46	1	2027-01-02 14:33:19.698009+00
1	train/token_accuracy	220	0.11627906976744186	47	1	2027-01-02 14:33:19.698009+00
1	train/lr	220	0.001	48	1	2027-01-02 14:33:19.698009+00
1	train/perplexity	220	345.9933039892978	49	1	2027-01-02 14:33:19.698009+00
1	train/loss	240	5.8449742800690405	50	1	2027-01-02 14:33:19.819624+00
1	train/token_accuracy	240	0.12186046511627907	51	1	2027-01-02 14:33:19.819624+00
1	train/lr	240	0.001	52	1	2027-01-02 14:33:19.819624+00
1	train/perplexity	240	345.4936555938364	53	1	2027-01-02 14:33:19.819624+00
1	speed/tokens_per_second	259	47400.59048738068	54	1	2027-01-02 14:33:19.947071+00
1	train/loss	1	0.6797106266021729	55	2	2027-01-02 14:33:23.577788+00
1	train/accuracy	1	0.625	56	2	2027-01-02 14:33:23.577788+00
1	train/lr	1	0.001	57	2	2027-01-02 14:33:23.577788+00
1	train/loss	20	0.7425167262554169	58	2	2027-01-02 14:33:23.912296+00
1	train/accuracy	20	0.4785714285714286	59	2	2027-01-02 14:33:23.912296+00
1	train/lr	20	0.001	60	2	2027-01-02 14:33:23.912296+00
1	train/loss	40	0.7144968300252348	61	2	2027-01-02 14:33:24.213182+00
1	train/accuracy	40	0.4864864864864865	62	2	2027-01-02 14:33:24.213182+00
1	train/lr	40	0.001	63	2	2027-01-02 14:33:24.213182+00
1	train/loss	60	0.6903907692915684	64	2	2027-01-02 14:33:24.546585+00
1	train/accuracy	60	0.4864864864864865	65	2	2027-01-02 14:33:24.546585+00
1	train/lr	60	0.001	66	2	2027-01-02 14:33:24.546585+00
1	train/loss	80	0.6641274670491347	67	2	2027-01-02 14:33:24.82938+00
1	train/accuracy	80	0.5202702702702703	68	2	2027-01-02 14:33:24.82938+00
1	train/lr	80	0.001	69	2	2027-01-02 14:33:24.82938+00
1	train/loss	100	0.6352439273048092	70	2	2027-01-02 14:33:25.125376+00
1	train/accuracy	100	0.5675675675675675	71	2	2027-01-02 14:33:25.125376+00
1	train/lr	100	0.001	72	2	2027-01-02 14:33:25.125376+00
1	train/loss	120	0.602753333948754	73	2	2027-01-02 14:33:25.44805+00
1	train/accuracy	120	0.6013513513513513	74	2	2027-01-02 14:33:25.44805+00
1	train/lr	120	0.001	75	2	2027-01-02 14:33:25.44805+00
1	val/loss	1	0.5	76	3	2027-01-02 14:33:27.223344+00
1	train/loss	1	0.6797106266021729	77	4	2027-01-02 14:33:36.491006+00
1	train/accuracy	1	0.625	78	4	2027-01-02 14:33:36.491006+00
1	train/lr	1	0.001	79	4	2027-01-02 14:33:36.491006+00
1	train/loss	20	0.7425167526517595	80	4	2027-01-02 14:33:36.512763+00
1	train/accuracy	20	0.4785714285714286	81	4	2027-01-02 14:33:36.512763+00
1	train/lr	20	0.001	82	4	2027-01-02 14:33:36.512763+00
1	train/loss	40	0.7144968348580438	83	4	2027-01-02 14:33:36.529504+00
1	train/accuracy	40	0.4864864864864865	84	4	2027-01-02 14:33:36.529504+00
1	train/lr	40	0.001	85	4	2027-01-02 14:33:36.529504+00
1	train/loss	60	0.6903907592232162	86	4	2027-01-02 14:33:36.548385+00
1	train/accuracy	60	0.4864864864864865	87	4	2027-01-02 14:33:36.548385+00
1	train/lr	60	0.001	88	4	2027-01-02 14:33:36.548385+00
1	train/loss	80	0.6641274593971871	89	4	2027-01-02 14:33:36.568014+00
1	train/accuracy	80	0.5202702702702703	90	4	2027-01-02 14:33:36.568014+00
1	train/lr	80	0.001	91	4	2027-01-02 14:33:36.568014+00
1	train/loss	100	0.6352439200555956	92	4	2027-01-02 14:33:36.587255+00
1	train/accuracy	100	0.5675675675675675	93	4	2027-01-02 14:33:36.587255+00
1	train/lr	100	0.001	94	4	2027-01-02 14:33:36.587255+00
1	train/loss	120	0.6027533379760949	95	4	2027-01-02 14:33:36.608203+00
1	train/accuracy	120	0.6013513513513513	96	4	2027-01-02 14:33:36.608203+00
1	train/lr	120	0.001	97	4	2027-01-02 14:33:36.608203+00
1	train/loss	140	0.5678568434070896	98	4	2027-01-02 14:33:36.631708+00
1	train/accuracy	140	0.6554054054054054	99	4	2027-01-02 14:33:36.631708+00
1	train/lr	140	0.001	100	4	2027-01-02 14:33:36.631708+00
1	train/loss	160	0.5299431617195541	101	4	2027-01-02 14:33:36.652872+00
1	train/accuracy	160	0.75	102	4	2027-01-02 14:33:36.652872+00
1	train/lr	160	0.001	103	4	2027-01-02 14:33:36.652872+00
1	train/loss	180	0.4897722988515287	104	4	2027-01-02 14:33:36.67547+00
1	train/accuracy	180	0.8378378378378378	105	4	2027-01-02 14:33:36.67547+00
1	train/lr	180	0.001	106	4	2027-01-02 14:33:36.67547+00
1	train/loss	200	0.45026379179310155	107	4	2027-01-02 14:33:36.697296+00
1	train/accuracy	200	0.8378378378378378	108	4	2027-01-02 14:33:36.697296+00
1	train/lr	200	0.001	109	4	2027-01-02 14:33:36.697296+00
1	train/loss	220	0.4120902217723228	110	4	2027-01-02 14:33:36.720096+00
1	train/accuracy	220	0.8716216216216216	111	4	2027-01-02 14:33:36.720096+00
1	train/lr	220	0.001	112	4	2027-01-02 14:33:36.720096+00
1	train/loss	240	0.3758686950077882	113	4	2027-01-02 14:33:36.741998+00
1	train/accuracy	240	0.9391891891891891	114	4	2027-01-02 14:33:36.741998+00
1	train/lr	240	0.001	115	4	2027-01-02 14:33:36.741998+00
1	train/loss	260	0.34132040996809265	116	4	2027-01-02 14:33:36.761973+00
1	train/accuracy	260	0.9459459459459459	117	4	2027-01-02 14:33:36.761973+00
1	train/lr	260	0.001	118	4	2027-01-02 14:33:36.761973+00
1	train/loss	280	0.30905826188422536	119	4	2027-01-02 14:33:36.785979+00
1	train/accuracy	280	0.9459459459459459	120	4	2027-01-02 14:33:36.785979+00
1	train/lr	280	0.001	121	4	2027-01-02 14:33:36.785979+00
1	train/loss	300	0.2780587455710849	122	4	2027-01-02 14:33:36.809962+00
1	train/accuracy	300	0.9459459459459459	123	4	2027-01-02 14:33:36.809962+00
1	train/lr	300	0.001	124	4	2027-01-02 14:33:36.809962+00
1	train/loss	320	0.24976268893963582	125	4	2027-01-02 14:33:36.832162+00
1	train/accuracy	320	0.9662162162162162	126	4	2027-01-02 14:33:36.832162+00
1	train/lr	320	0.001	127	4	2027-01-02 14:33:36.832162+00
1	train/loss	340	0.22399141498514125	128	4	2027-01-02 14:33:36.853263+00
1	train/accuracy	340	0.972972972972973	129	4	2027-01-02 14:33:36.853263+00
1	train/lr	340	0.001	130	4	2027-01-02 14:33:36.853263+00
1	train/loss	360	0.2019828195507462	131	4	2027-01-02 14:33:36.873951+00
1	train/accuracy	360	0.972972972972973	132	4	2027-01-02 14:33:36.873951+00
1	train/lr	360	0.001	133	4	2027-01-02 14:33:36.873951+00
1	train/loss	380	0.18294811289052706	134	4	2027-01-02 14:33:36.899586+00
1	train/accuracy	380	0.972972972972973	135	4	2027-01-02 14:33:36.899586+00
1	train/lr	380	0.001	136	4	2027-01-02 14:33:36.899586+00
1	train/loss	400	0.1670537909140458	137	4	2027-01-02 14:33:36.921882+00
1	train/accuracy	400	0.972972972972973	138	4	2027-01-02 14:33:36.921882+00
1	train/lr	400	0.001	139	4	2027-01-02 14:33:36.921882+00
1	train/loss	420	0.1535436376123815	140	4	2027-01-02 14:33:36.945373+00
1	train/accuracy	420	0.972972972972973	141	4	2027-01-02 14:33:36.945373+00
1	train/lr	420	0.001	142	4	2027-01-02 14:33:36.945373+00
1	train/loss	440	0.1420645198306522	143	4	2027-01-02 14:33:36.967533+00
1	train/accuracy	440	0.972972972972973	144	4	2027-01-02 14:33:36.967533+00
1	train/lr	440	0.001	145	4	2027-01-02 14:33:36.967533+00
1	train/loss	460	0.13239015437461235	146	4	2027-01-02 14:33:36.989651+00
1	train/accuracy	460	0.972972972972973	147	4	2027-01-02 14:33:36.989651+00
1	train/lr	460	0.001	148	4	2027-01-02 14:33:36.989651+00
1	train/loss	480	0.12408611500585401	149	4	2027-01-02 14:33:37.012206+00
1	train/accuracy	480	0.972972972972973	150	4	2027-01-02 14:33:37.012206+00
1	train/lr	480	0.001	151	4	2027-01-02 14:33:37.012206+00
1	train/loss	500	0.11703379865030984	152	4	2027-01-02 14:33:37.032808+00
1	train/accuracy	500	0.972972972972973	153	4	2027-01-02 14:33:37.032808+00
1	train/lr	500	0.001	154	4	2027-01-02 14:33:37.032808+00
1	train/loss	520	0.11096383087538383	155	4	2027-01-02 14:33:37.056815+00
1	train/accuracy	520	0.972972972972973	156	4	2027-01-02 14:33:37.056815+00
1	train/lr	520	0.001	157	4	2027-01-02 14:33:37.056815+00
1	train/loss	540	0.10564655850867967	158	4	2027-01-02 14:33:37.078159+00
1	train/accuracy	540	0.972972972972973	159	4	2027-01-02 14:33:37.078159+00
1	train/lr	540	0.001	160	4	2027-01-02 14:33:37.078159+00
1	train/loss	560	0.10098354206294627	161	4	2027-01-02 14:33:37.099766+00
1	train/accuracy	560	0.972972972972973	162	4	2027-01-02 14:33:37.099766+00
1	train/lr	560	0.001	163	4	2027-01-02 14:33:37.099766+00
1	train/loss	580	0.09691002854221575	164	4	2027-01-02 14:33:37.122453+00
1	train/accuracy	580	0.972972972972973	165	4	2027-01-02 14:33:37.122453+00
1	train/lr	580	0.001	166	4	2027-01-02 14:33:37.122453+00
1	train/loss	600	0.0933168864733464	167	4	2027-01-02 14:33:37.143516+00
1	train/accuracy	600	0.972972972972973	168	4	2027-01-02 14:33:37.143516+00
1	train/lr	600	0.001	169	4	2027-01-02 14:33:37.143516+00
1	train/loss	620	0.09010492023584005	170	4	2027-01-02 14:33:37.168191+00
1	train/accuracy	620	0.972972972972973	171	4	2027-01-02 14:33:37.168191+00
1	train/lr	620	0.001	172	4	2027-01-02 14:33:37.168191+00
1	train/loss	640	0.0872738437878119	173	4	2027-01-02 14:33:37.189553+00
1	train/accuracy	640	0.972972972972973	174	4	2027-01-02 14:33:37.189553+00
1	train/lr	640	0.001	175	4	2027-01-02 14:33:37.189553+00
1	train/loss	660	0.08476334669300027	176	4	2027-01-02 14:33:37.209458+00
1	train/accuracy	660	0.972972972972973	177	4	2027-01-02 14:33:37.209458+00
1	train/lr	660	0.001	178	4	2027-01-02 14:33:37.209458+00
1	train/loss	680	0.08251827824357394	179	4	2027-01-02 14:33:37.232907+00
1	train/accuracy	680	0.972972972972973	180	4	2027-01-02 14:33:37.232907+00
1	train/lr	680	0.001	181	4	2027-01-02 14:33:37.232907+00
1	train/loss	700	0.08045682472151679	182	4	2027-01-02 14:33:37.253877+00
1	train/accuracy	700	0.972972972972973	183	4	2027-01-02 14:33:37.253877+00
1	train/lr	700	0.001	184	4	2027-01-02 14:33:37.253877+00
1	train/loss	720	0.07858333097317734	185	4	2027-01-02 14:33:37.278754+00
1	train/accuracy	720	0.972972972972973	186	4	2027-01-02 14:33:37.278754+00
1	train/lr	720	0.001	187	4	2027-01-02 14:33:37.278754+00
1	train/loss	740	0.07688970375504042	188	4	2027-01-02 14:33:37.299705+00
1	train/accuracy	740	0.972972972972973	189	4	2027-01-02 14:33:37.299705+00
1	train/lr	740	0.001	190	4	2027-01-02 14:33:37.299705+00
1	train/loss	760	0.0754052891421157	191	4	2027-01-02 14:33:37.320984+00
1	train/accuracy	760	0.972972972972973	192	4	2027-01-02 14:33:37.320984+00
1	train/lr	760	0.001	193	4	2027-01-02 14:33:37.320984+00
1	train/loss	780	0.07407687624564042	194	4	2027-01-02 14:33:37.344351+00
1	train/accuracy	780	0.972972972972973	195	4	2027-01-02 14:33:37.344351+00
1	train/lr	780	0.001	196	4	2027-01-02 14:33:37.344351+00
1	train/loss	800	0.07279332133161055	197	4	2027-01-02 14:33:37.364894+00
1	train/accuracy	800	0.972972972972973	198	4	2027-01-02 14:33:37.364894+00
1	train/lr	800	0.001	199	4	2027-01-02 14:33:37.364894+00
1	train/loss	820	0.0716166969237698	200	4	2027-01-02 14:33:37.386452+00
1	train/accuracy	820	0.972972972972973	201	4	2027-01-02 14:33:37.386452+00
1	train/lr	820	0.001	202	4	2027-01-02 14:33:37.386452+00
1	train/loss	840	0.07058481011237647	203	4	2027-01-02 14:33:37.407088+00
1	train/accuracy	840	0.972972972972973	204	4	2027-01-02 14:33:37.407088+00
1	train/lr	840	0.001	205	4	2027-01-02 14:33:37.407088+00
1	train/loss	860	0.0696007366216666	206	4	2027-01-02 14:33:37.428294+00
1	train/accuracy	860	0.972972972972973	207	4	2027-01-02 14:33:37.428294+00
1	train/lr	860	0.001	208	4	2027-01-02 14:33:37.428294+00
1	train/loss	880	0.06843744077392526	209	4	2027-01-02 14:33:37.452788+00
1	train/accuracy	880	0.972972972972973	210	4	2027-01-02 14:33:37.452788+00
1	train/lr	880	0.001	211	4	2027-01-02 14:33:37.452788+00
1	train/loss	900	0.06255142018198967	212	4	2027-01-02 14:33:37.473534+00
1	train/accuracy	900	0.9932432432432432	213	4	2027-01-02 14:33:37.473534+00
1	train/lr	900	0.001	214	4	2027-01-02 14:33:37.473534+00
1	train/loss	920	0.05587108083371375	215	4	2027-01-02 14:33:37.497427+00
1	train/accuracy	920	1	216	4	2027-01-02 14:33:37.497427+00
1	train/lr	920	0.001	217	4	2027-01-02 14:33:37.497427+00
1	train/loss	940	0.0514531107367696	218	4	2027-01-02 14:33:37.515089+00
1	train/accuracy	940	1	219	4	2027-01-02 14:33:37.515089+00
1	train/lr	940	0.001	220	4	2027-01-02 14:33:37.515089+00
1	train/loss	960	0.04837607129200085	221	4	2027-01-02 14:33:37.535231+00
1	train/accuracy	960	1	222	4	2027-01-02 14:33:37.535231+00
1	train/lr	960	0.001	223	4	2027-01-02 14:33:37.535231+00
1	train/loss	980	0.04641996746933138	224	4	2027-01-02 14:33:37.557254+00
1	train/accuracy	980	1	225	4	2027-01-02 14:33:37.557254+00
1	train/lr	980	0.001	226	4	2027-01-02 14:33:37.557254+00
1	train/loss	1000	0.04493064050738876	227	4	2027-01-02 14:33:37.578744+00
1	train/accuracy	1000	1	228	4	2027-01-02 14:33:37.578744+00
1	train/lr	1000	0.001	229	4	2027-01-02 14:33:37.578744+00
1	train/loss	1020	0.043644472201531	230	4	2027-01-02 14:33:37.600558+00
1	train/accuracy	1020	1	231	4	2027-01-02 14:33:37.600558+00
1	train/lr	1020	0.001	232	4	2027-01-02 14:33:37.600558+00
1	train/loss	1040	0.04247264546417707	233	4	2027-01-02 14:33:37.620459+00
1	train/accuracy	1040	1	234	4	2027-01-02 14:33:37.620459+00
1	train/lr	1040	0.001	235	4	2027-01-02 14:33:37.620459+00
1	train/loss	1060	0.041417430658396835	236	4	2027-01-02 14:33:37.641517+00
1	train/accuracy	1060	1	237	4	2027-01-02 14:33:37.641517+00
1	train/lr	1060	0.001	238	4	2027-01-02 14:33:37.641517+00
1	train/loss	1080	0.040522682983931656	239	4	2027-01-02 14:33:37.665504+00
1	train/accuracy	1080	1	240	4	2027-01-02 14:33:37.665504+00
1	train/lr	1080	0.001	241	4	2027-01-02 14:33:37.665504+00
1	train/loss	1100	0.03968924183297802	242	4	2027-01-02 14:33:37.688718+00
1	train/accuracy	1100	1	243	4	2027-01-02 14:33:37.688718+00
1	train/lr	1100	0.001	244	4	2027-01-02 14:33:37.688718+00
1	train/loss	1120	0.03894477682439862	245	4	2027-01-02 14:33:37.709612+00
1	train/accuracy	1120	1	246	4	2027-01-02 14:33:37.709612+00
1	train/lr	1120	0.001	247	4	2027-01-02 14:33:37.709612+00
1	train/loss	1140	0.03822438997795453	248	4	2027-01-02 14:33:37.729755+00
1	train/accuracy	1140	1	249	4	2027-01-02 14:33:37.729755+00
1	train/lr	1140	0.001	250	4	2027-01-02 14:33:37.729755+00
1	train/loss	1160	0.0375702075811254	251	4	2027-01-02 14:33:37.750999+00
1	train/accuracy	1160	1	252	4	2027-01-02 14:33:37.750999+00
1	train/lr	1160	0.001	253	4	2027-01-02 14:33:37.750999+00
1	train/loss	1180	0.03694152051733958	254	4	2027-01-02 14:33:37.772262+00
1	train/accuracy	1180	1	255	4	2027-01-02 14:33:37.772262+00
1	train/lr	1180	0.001	256	4	2027-01-02 14:33:37.772262+00
1	train/loss	1200	0.03632901873238183	257	4	2027-01-02 14:33:37.793475+00
1	train/accuracy	1200	1	258	4	2027-01-02 14:33:37.793475+00
1	train/lr	1200	0.001	259	4	2027-01-02 14:33:37.793475+00
1	train/loss	1220	0.035731753133036	260	4	2027-01-02 14:33:37.819969+00
1	train/accuracy	1220	1	261	4	2027-01-02 14:33:37.819969+00
1	train/lr	1220	0.001	262	4	2027-01-02 14:33:37.819969+00
1	train/loss	1240	0.0351497964631464	263	4	2027-01-02 14:33:37.841617+00
1	train/accuracy	1240	1	264	4	2027-01-02 14:33:37.841617+00
1	train/lr	1240	0.001	265	4	2027-01-02 14:33:37.841617+00
1	train/loss	1260	0.034598764132809	266	4	2027-01-02 14:33:37.861366+00
1	train/accuracy	1260	1	267	4	2027-01-02 14:33:37.861366+00
1	train/lr	1260	0.001	268	4	2027-01-02 14:33:37.861366+00
1	train/loss	1280	0.03408575674669968	269	4	2027-01-02 14:33:37.885856+00
1	train/accuracy	1280	1	270	4	2027-01-02 14:33:37.885856+00
1	train/lr	1280	0.001	271	4	2027-01-02 14:33:37.885856+00
1	train/loss	1300	0.033596127268833084	272	4	2027-01-02 14:33:37.906545+00
1	train/accuracy	1300	1	273	4	2027-01-02 14:33:37.906545+00
1	train/lr	1300	0.001	274	4	2027-01-02 14:33:37.906545+00
1	train/loss	1320	0.03309297069554796	275	4	2027-01-02 14:33:37.928567+00
1	train/accuracy	1320	1	276	4	2027-01-02 14:33:37.928567+00
1	train/lr	1320	0.001	277	4	2027-01-02 14:33:37.928567+00
1	train/loss	1340	0.032615387560548006	278	4	2027-01-02 14:33:37.948975+00
1	train/accuracy	1340	1	279	4	2027-01-02 14:33:37.948975+00
1	train/lr	1340	0.001	280	4	2027-01-02 14:33:37.948975+00
1	train/loss	1360	0.03217644143748928	281	4	2027-01-02 14:33:37.96832+00
1	train/accuracy	1360	1	282	4	2027-01-02 14:33:37.96832+00
1	train/lr	1360	0.001	283	4	2027-01-02 14:33:37.96832+00
1	train/loss	1380	0.03174797785342545	284	4	2027-01-02 14:33:37.989952+00
1	train/accuracy	1380	1	285	4	2027-01-02 14:33:37.989952+00
1	train/lr	1380	0.001	286	4	2027-01-02 14:33:37.989952+00
1	train/loss	1400	0.03132881406644309	287	4	2027-01-02 14:33:38.01159+00
1	train/accuracy	1400	1	288	4	2027-01-02 14:33:38.01159+00
1	train/lr	1400	0.001	289	4	2027-01-02 14:33:38.01159+00
1	train/loss	1420	0.030929170699941146	290	4	2027-01-02 14:33:38.03406+00
1	train/accuracy	1420	1	291	4	2027-01-02 14:33:38.03406+00
1	train/lr	1420	0.001	292	4	2027-01-02 14:33:38.03406+00
1	train/loss	1440	0.03056234904137012	293	4	2027-01-02 14:33:38.055506+00
1	train/accuracy	1440	1	294	4	2027-01-02 14:33:38.055506+00
1	train/lr	1440	0.001	295	4	2027-01-02 14:33:38.055506+00
1	train/loss	1460	0.03017713176086545	296	4	2027-01-02 14:33:38.075908+00
1	train/accuracy	1460	1	297	4	2027-01-02 14:33:38.075908+00
1	train/lr	1460	0.001	298	4	2027-01-02 14:33:38.075908+00
1	train/loss	1480	0.029784342085288185	299	4	2027-01-02 14:33:38.100703+00
1	train/accuracy	1480	1	300	4	2027-01-02 14:33:38.100703+00
1	train/lr	1480	0.001	301	4	2027-01-02 14:33:38.100703+00
1	train/loss	1500	0.029406466194101283	302	4	2027-01-02 14:33:38.121766+00
1	train/accuracy	1500	1	303	4	2027-01-02 14:33:38.121766+00
1	train/lr	1500	0.001	304	4	2027-01-02 14:33:38.121766+00
1	train/loss	1520	0.02906674108895901	305	4	2027-01-02 14:33:38.14533+00
1	train/accuracy	1520	1	306	4	2027-01-02 14:33:38.14533+00
1	train/lr	1520	0.001	307	4	2027-01-02 14:33:38.14533+00
1	train/loss	1540	0.028710598188981012	308	4	2027-01-02 14:33:38.167529+00
1	train/accuracy	1540	1	309	4	2027-01-02 14:33:38.167529+00
1	train/lr	1540	0.001	310	4	2027-01-02 14:33:38.167529+00
1	train/loss	1560	0.02837406242316639	311	4	2027-01-02 14:33:38.188991+00
1	train/accuracy	1560	1	312	4	2027-01-02 14:33:38.188991+00
1	train/lr	1560	0.001	313	4	2027-01-02 14:33:38.188991+00
1	train/loss	1580	0.02804660422073023	314	4	2027-01-02 14:33:38.213517+00
1	train/accuracy	1580	1	315	4	2027-01-02 14:33:38.213517+00
1	train/lr	1580	0.001	316	4	2027-01-02 14:33:38.213517+00
1	train/loss	1600	0.027700661517981742	317	4	2027-01-02 14:33:38.235252+00
1	train/accuracy	1600	1	318	4	2027-01-02 14:33:38.235252+00
1	train/lr	1600	0.001	319	4	2027-01-02 14:33:38.235252+00
1	train/loss	1620	0.027386565799699038	320	4	2027-01-02 14:33:38.256081+00
1	train/accuracy	1620	1	321	4	2027-01-02 14:33:38.256081+00
1	train/lr	1620	0.001	322	4	2027-01-02 14:33:38.256081+00
1	train/loss	1640	0.02707022539264447	323	4	2027-01-02 14:33:38.277563+00
1	train/accuracy	1640	1	324	4	2027-01-02 14:33:38.277563+00
1	train/lr	1640	0.001	325	4	2027-01-02 14:33:38.277563+00
1	train/loss	1660	0.026744036331168702	326	4	2027-01-02 14:33:38.297962+00
1	train/accuracy	1660	1	327	4	2027-01-02 14:33:38.297962+00
1	train/lr	1660	0.001	328	4	2027-01-02 14:33:38.297962+00
1	train/loss	1680	0.026428057082198763	329	4	2027-01-02 14:33:38.320858+00
1	train/accuracy	1680	1	330	4	2027-01-02 14:33:38.320858+00
1	train/lr	1680	0.001	331	4	2027-01-02 14:33:38.320858+00
1	train/loss	1700	0.026126858967079503	332	4	2027-01-02 14:33:38.341884+00
1	train/accuracy	1700	1	333	4	2027-01-02 14:33:38.341884+00
1	train/lr	1700	0.001	334	4	2027-01-02 14:33:38.341884+00
1	train/loss	1720	0.025823492682664782	335	4	2027-01-02 14:33:38.362693+00
1	train/accuracy	1720	1	336	4	2027-01-02 14:33:38.362693+00
1	train/lr	1720	0.001	337	4	2027-01-02 14:33:38.362693+00
1	train/loss	1740	0.02551257423427258	338	4	2027-01-02 14:33:38.385358+00
1	train/accuracy	1740	1	339	4	2027-01-02 14:33:38.385358+00
1	train/lr	1740	0.001	340	4	2027-01-02 14:33:38.385358+00
1	train/loss	1760	0.025208564871620084	341	4	2027-01-02 14:33:38.406982+00
1	train/accuracy	1760	1	342	4	2027-01-02 14:33:38.406982+00
1	train/lr	1760	0.001	343	4	2027-01-02 14:33:38.406982+00
1	train/loss	1780	0.024919650183889915	344	4	2027-01-02 14:33:38.430375+00
1	train/accuracy	1780	1	345	4	2027-01-02 14:33:38.430375+00
1	train/lr	1780	0.001	346	4	2027-01-02 14:33:38.430375+00
1	train/loss	1800	0.024653992256955116	347	4	2027-01-02 14:33:38.451716+00
1	train/accuracy	1800	1	348	4	2027-01-02 14:33:38.451716+00
1	train/lr	1800	0.001	349	4	2027-01-02 14:33:38.451716+00
1	train/loss	1820	0.024375994312199386	350	4	2027-01-02 14:33:38.475625+00
1	train/accuracy	1820	1	351	4	2027-01-02 14:33:38.475625+00
1	train/lr	1820	0.001	352	4	2027-01-02 14:33:38.475625+00
1	train/loss	1840	0.0241193432688109	353	4	2027-01-02 14:33:38.498182+00
1	train/accuracy	1840	1	354	4	2027-01-02 14:33:38.498182+00
1	train/lr	1840	0.001	355	4	2027-01-02 14:33:38.498182+00
1	train/loss	1860	0.02385975676274078	356	4	2027-01-02 14:33:38.519262+00
1	train/accuracy	1860	1	357	4	2027-01-02 14:33:38.519262+00
1	train/lr	1860	0.001	358	4	2027-01-02 14:33:38.519262+00
1	train/loss	1880	0.02358580121418109	359	4	2027-01-02 14:33:38.542422+00
1	train/accuracy	1880	1	360	4	2027-01-02 14:33:38.542422+00
1	train/lr	1880	0.001	361	4	2027-01-02 14:33:38.542422+00
1	train/loss	1900	0.023316472705856368	362	4	2027-01-02 14:33:38.563698+00
1	train/accuracy	1900	1	363	4	2027-01-02 14:33:38.563698+00
1	train/lr	1900	0.001	364	4	2027-01-02 14:33:38.563698+00
1	train/loss	1920	0.02305291104130447	365	4	2027-01-02 14:33:38.586489+00
1	train/accuracy	1920	1	366	4	2027-01-02 14:33:38.586489+00
1	train/lr	1920	0.001	367	4	2027-01-02 14:33:38.586489+00
1	train/loss	1940	0.02280590822605567	368	4	2027-01-02 14:33:38.607939+00
1	train/accuracy	1940	1	369	4	2027-01-02 14:33:38.607939+00
1	train/lr	1940	0.001	370	4	2027-01-02 14:33:38.607939+00
1	train/loss	1960	0.022551415003584447	371	4	2027-01-02 14:33:38.632695+00
1	train/accuracy	1960	1	372	4	2027-01-02 14:33:38.632695+00
1	train/lr	1960	0.001	373	4	2027-01-02 14:33:38.632695+00
1	train/loss	1980	0.02231588923825404	374	4	2027-01-02 14:33:38.654361+00
1	train/accuracy	1980	1	375	4	2027-01-02 14:33:38.654361+00
1	train/lr	1980	0.001	376	4	2027-01-02 14:33:38.654361+00
1	train/loss	2000	0.022060653647860966	377	4	2027-01-02 14:33:38.676021+00
1	train/accuracy	2000	1	378	4	2027-01-02 14:33:38.676021+00
1	train/lr	2000	0.001	379	4	2027-01-02 14:33:38.676021+00
1	train/loss	2020	0.021828168474540516	380	4	2027-01-02 14:33:38.69856+00
1	train/accuracy	2020	1	381	4	2027-01-02 14:33:38.69856+00
1	train/lr	2020	0.001	382	4	2027-01-02 14:33:38.69856+00
1	train/loss	2040	0.02158309334284953	383	4	2027-01-02 14:33:38.719781+00
1	train/accuracy	2040	1	384	4	2027-01-02 14:33:38.719781+00
1	train/lr	2040	0.001	385	4	2027-01-02 14:33:38.719781+00
1	train/loss	2060	0.021355224537310768	386	4	2027-01-02 14:33:38.740631+00
1	train/accuracy	2060	1	387	4	2027-01-02 14:33:38.740631+00
1	train/lr	2060	0.001	388	4	2027-01-02 14:33:38.740631+00
1	train/loss	2080	0.021121903744249326	389	4	2027-01-02 14:33:38.764864+00
1	train/accuracy	2080	1	390	4	2027-01-02 14:33:38.764864+00
1	train/lr	2080	0.001	391	4	2027-01-02 14:33:38.764864+00
1	train/loss	2100	0.020884007221792598	392	4	2027-01-02 14:33:38.785489+00
1	train/accuracy	2100	1	393	4	2027-01-02 14:33:38.785489+00
1	train/lr	2100	0.001	394	4	2027-01-02 14:33:38.785489+00
1	train/loss	9400	0.000673381712388348	1487	4	2027-01-02 14:33:46.882754+00
1	train/accuracy	9400	1	1488	4	2027-01-02 14:33:46.882754+00
1	train/lr	9400	0.001	1489	4	2027-01-02 14:33:46.882754+00
1	train/loss	9420	0.0006679167256299626	1490	4	2027-01-02 14:33:46.915854+00
1	train/accuracy	9420	1	1491	4	2027-01-02 14:33:46.915854+00
1	train/lr	9420	0.001	1492	4	2027-01-02 14:33:46.915854+00
1	train/loss	9440	0.0006622209529194987	1493	4	2027-01-02 14:33:46.936945+00
1	train/accuracy	9440	1	1494	4	2027-01-02 14:33:46.936945+00
1	train/lr	9440	0.001	1495	4	2027-01-02 14:33:46.936945+00
1	train/loss	9460	0.0006567710980881522	1496	4	2027-01-02 14:33:46.953413+00
1	train/accuracy	9460	1	1497	4	2027-01-02 14:33:46.953413+00
1	train/lr	9460	0.001	1498	4	2027-01-02 14:33:46.953413+00
1	train/loss	9480	0.0006512745204000148	1499	4	2027-01-02 14:33:46.972647+00
1	train/accuracy	9480	1	1500	4	2027-01-02 14:33:46.972647+00
1	train/lr	9480	0.001	1501	4	2027-01-02 14:33:46.972647+00
1	train/loss	9500	0.00064607776636655	1502	4	2027-01-02 14:33:46.995387+00
1	train/accuracy	9500	1	1503	4	2027-01-02 14:33:46.995387+00
1	train/lr	9500	0.001	1504	4	2027-01-02 14:33:46.995387+00
1	train/loss	9520	0.0006406138763850322	1505	4	2027-01-02 14:33:47.01754+00
1	train/accuracy	9520	1	1506	4	2027-01-02 14:33:47.01754+00
1	train/lr	9520	0.001	1507	4	2027-01-02 14:33:47.01754+00
1	train/loss	9540	0.0006349497899783593	1508	4	2027-01-02 14:33:47.03799+00
1	train/accuracy	9540	1	1509	4	2027-01-02 14:33:47.03799+00
1	train/lr	9540	0.001	1510	4	2027-01-02 14:33:47.03799+00
1	train/loss	9560	0.0006296395806596076	1511	4	2027-01-02 14:33:47.060209+00
1	train/accuracy	9560	1	1512	4	2027-01-02 14:33:47.060209+00
1	train/lr	9560	0.001	1513	4	2027-01-02 14:33:47.060209+00
1	train/loss	9580	0.000624112914010766	1514	4	2027-01-02 14:33:47.081067+00
1	train/accuracy	9580	1	1515	4	2027-01-02 14:33:47.081067+00
1	train/lr	9580	0.001	1516	4	2027-01-02 14:33:47.081067+00
1	train/loss	9600	0.0006188360038248828	1517	4	2027-01-02 14:33:47.104158+00
1	train/accuracy	9600	1	1518	4	2027-01-02 14:33:47.104158+00
1	train/lr	9600	0.001	1519	4	2027-01-02 14:33:47.104158+00
1	train/loss	9620	0.0006136103616095293	1520	4	2027-01-02 14:33:47.124823+00
1	train/accuracy	9620	1	1521	4	2027-01-02 14:33:47.124823+00
1	train/lr	9620	0.001	1522	4	2027-01-02 14:33:47.124823+00
1	train/loss	9640	0.0006084544116871453	1523	4	2027-01-02 14:33:47.14475+00
1	train/accuracy	9640	1	1524	4	2027-01-02 14:33:47.14475+00
1	train/lr	9640	0.001	1525	4	2027-01-02 14:33:47.14475+00
1	train/loss	9660	0.000603403329994369	1526	4	2027-01-02 14:33:47.168894+00
1	train/accuracy	9660	1	1527	4	2027-01-02 14:33:47.168894+00
1	train/lr	9660	0.001	1528	4	2027-01-02 14:33:47.168894+00
1	train/loss	9680	0.000598706327223595	1529	4	2027-01-02 14:33:47.190333+00
1	train/accuracy	9680	1	1530	4	2027-01-02 14:33:47.190333+00
1	train/lr	9680	0.001	1531	4	2027-01-02 14:33:47.190333+00
1	train/loss	9700	0.0005936569070055722	1532	4	2027-01-02 14:33:47.213404+00
1	train/accuracy	9700	1	1533	4	2027-01-02 14:33:47.213404+00
1	train/lr	9700	0.001	1534	4	2027-01-02 14:33:47.213404+00
1	train/loss	9720	0.0005884945529868599	1535	4	2027-01-02 14:33:47.235773+00
1	train/accuracy	9720	1	1536	4	2027-01-02 14:33:47.235773+00
1	train/lr	9720	0.001	1537	4	2027-01-02 14:33:47.235773+00
1	train/loss	9740	0.0005836458418540329	1538	4	2027-01-02 14:33:47.25653+00
1	train/accuracy	9740	1	1539	4	2027-01-02 14:33:47.25653+00
1	train/lr	9740	0.001	1540	4	2027-01-02 14:33:47.25653+00
1	train/loss	9760	0.0005783767265293627	1541	4	2027-01-02 14:33:47.282759+00
1	train/accuracy	9760	1	1542	4	2027-01-02 14:33:47.282759+00
1	train/lr	9760	0.001	1543	4	2027-01-02 14:33:47.282759+00
1	train/loss	9780	0.0005737377932992122	1544	4	2027-01-02 14:33:47.304379+00
1	train/accuracy	9780	1	1545	4	2027-01-02 14:33:47.304379+00
1	train/lr	9780	0.001	1546	4	2027-01-02 14:33:47.304379+00
1	train/loss	9800	0.0005688383831954057	1547	4	2027-01-02 14:33:47.329715+00
1	train/accuracy	9800	1	1548	4	2027-01-02 14:33:47.329715+00
1	train/lr	9800	0.001	1549	4	2027-01-02 14:33:47.329715+00
1	train/loss	9820	0.0005639803501843424	1550	4	2027-01-02 14:33:47.352528+00
1	train/accuracy	9820	1	1551	4	2027-01-02 14:33:47.352528+00
1	train/lr	9820	0.001	1552	4	2027-01-02 14:33:47.352528+00
1	train/loss	9840	0.0005590501733987932	1553	4	2027-01-02 14:33:47.374015+00
1	train/accuracy	9840	1	1554	4	2027-01-02 14:33:47.374015+00
1	train/lr	9840	0.001	1555	4	2027-01-02 14:33:47.374015+00
1	train/loss	9860	0.0005544280757021625	1556	4	2027-01-02 14:33:47.397085+00
1	train/accuracy	9860	1	1557	4	2027-01-02 14:33:47.397085+00
1	train/lr	9860	0.001	1558	4	2027-01-02 14:33:47.397085+00
1	train/loss	9880	0.0005501070569103782	1559	4	2027-01-02 14:33:47.418851+00
1	train/accuracy	9880	1	1560	4	2027-01-02 14:33:47.418851+00
1	train/loss	2120	0.020664725295343512	395	4	2027-01-02 14:33:38.808045+00
1	train/accuracy	2120	1	396	4	2027-01-02 14:33:38.808045+00
1	train/lr	2120	0.001	397	4	2027-01-02 14:33:38.808045+00
1	train/loss	2140	0.020443579090784328	398	4	2027-01-02 14:33:38.831522+00
1	train/accuracy	2140	1	399	4	2027-01-02 14:33:38.831522+00
1	train/lr	2140	0.001	400	4	2027-01-02 14:33:38.831522+00
1	train/loss	2160	0.020226246425630274	401	4	2027-01-02 14:33:38.854123+00
1	train/accuracy	2160	1	402	4	2027-01-02 14:33:38.854123+00
1	train/lr	2160	0.001	403	4	2027-01-02 14:33:38.854123+00
1	train/loss	2180	0.01999620844710719	404	4	2027-01-02 14:33:38.875323+00
1	train/accuracy	2180	1	405	4	2027-01-02 14:33:38.875323+00
1	train/lr	2180	0.001	406	4	2027-01-02 14:33:38.875323+00
1	train/loss	2200	0.019780541713525716	407	4	2027-01-02 14:33:38.895925+00
1	train/accuracy	2200	1	408	4	2027-01-02 14:33:38.895925+00
1	train/lr	2200	0.001	409	4	2027-01-02 14:33:38.895925+00
1	train/loss	2220	0.019555912038462388	410	4	2027-01-02 14:33:38.91741+00
1	train/accuracy	2220	1	411	4	2027-01-02 14:33:38.91741+00
1	train/lr	2220	0.001	412	4	2027-01-02 14:33:38.91741+00
1	train/loss	2240	0.019329489545418403	413	4	2027-01-02 14:33:38.939242+00
1	train/accuracy	2240	1	414	4	2027-01-02 14:33:38.939242+00
1	train/lr	2240	0.001	415	4	2027-01-02 14:33:38.939242+00
1	train/loss	2260	0.019109506506120432	416	4	2027-01-02 14:33:38.964868+00
1	train/accuracy	2260	1	417	4	2027-01-02 14:33:38.964868+00
1	train/lr	2260	0.001	418	4	2027-01-02 14:33:38.964868+00
1	train/loss	2280	0.018899367137409345	419	4	2027-01-02 14:33:38.986238+00
1	train/accuracy	2280	1	420	4	2027-01-02 14:33:38.986238+00
1	train/lr	2280	0.001	421	4	2027-01-02 14:33:38.986238+00
1	train/loss	2300	0.01870390640987033	422	4	2027-01-02 14:33:39.007844+00
1	train/accuracy	2300	1	423	4	2027-01-02 14:33:39.007844+00
1	train/lr	2300	0.001	424	4	2027-01-02 14:33:39.007844+00
1	train/loss	2320	0.01851051117960565	425	4	2027-01-02 14:33:39.030097+00
1	train/accuracy	2320	1	426	4	2027-01-02 14:33:39.030097+00
1	train/lr	2320	0.001	427	4	2027-01-02 14:33:39.030097+00
1	train/loss	2340	0.01831367873662227	428	4	2027-01-02 14:33:39.051745+00
1	train/accuracy	2340	1	429	4	2027-01-02 14:33:39.051745+00
1	train/lr	2340	0.001	430	4	2027-01-02 14:33:39.051745+00
1	train/loss	2360	0.018118316697812564	431	4	2027-01-02 14:33:39.073785+00
1	train/accuracy	2360	1	432	4	2027-01-02 14:33:39.073785+00
1	train/lr	2360	0.001	433	4	2027-01-02 14:33:39.073785+00
1	train/loss	2380	0.017918215693301848	434	4	2027-01-02 14:33:39.095235+00
1	train/accuracy	2380	1	435	4	2027-01-02 14:33:39.095235+00
1	train/lr	2380	0.001	436	4	2027-01-02 14:33:39.095235+00
1	train/loss	2400	0.017719540188114183	437	4	2027-01-02 14:33:39.116452+00
1	train/accuracy	2400	1	438	4	2027-01-02 14:33:39.116452+00
1	train/lr	2400	0.001	439	4	2027-01-02 14:33:39.116452+00
1	train/loss	2420	0.017522660011702496	440	4	2027-01-02 14:33:39.138211+00
1	train/accuracy	2420	1	441	4	2027-01-02 14:33:39.138211+00
1	train/lr	2420	0.001	442	4	2027-01-02 14:33:39.138211+00
1	train/loss	2440	0.017326691178479105	443	4	2027-01-02 14:33:39.160895+00
1	train/accuracy	2440	1	444	4	2027-01-02 14:33:39.160895+00
1	train/lr	2440	0.001	445	4	2027-01-02 14:33:39.160895+00
1	train/loss	2460	0.01714272067152165	446	4	2027-01-02 14:33:39.18391+00
1	train/accuracy	2460	1	447	4	2027-01-02 14:33:39.18391+00
1	train/lr	2460	0.001	448	4	2027-01-02 14:33:39.18391+00
1	train/loss	2480	0.016957456994852103	449	4	2027-01-02 14:33:39.205541+00
1	train/accuracy	2480	1	450	4	2027-01-02 14:33:39.205541+00
1	train/lr	2480	0.001	451	4	2027-01-02 14:33:39.205541+00
1	train/loss	2500	0.01676790551534174	452	4	2027-01-02 14:33:39.2261+00
1	train/accuracy	2500	1	453	4	2027-01-02 14:33:39.2261+00
1	train/lr	2500	0.001	454	4	2027-01-02 14:33:39.2261+00
1	train/loss	2520	0.016580644831363414	455	4	2027-01-02 14:33:39.249103+00
1	train/accuracy	2520	1	456	4	2027-01-02 14:33:39.249103+00
1	train/lr	2520	0.001	457	4	2027-01-02 14:33:39.249103+00
1	train/loss	2540	0.01640095899661852	458	4	2027-01-02 14:33:39.27009+00
1	train/accuracy	2540	1	459	4	2027-01-02 14:33:39.27009+00
1	train/lr	2540	0.001	460	4	2027-01-02 14:33:39.27009+00
1	train/loss	2560	0.016223405201516643	461	4	2027-01-02 14:33:39.292195+00
1	train/accuracy	2560	1	462	4	2027-01-02 14:33:39.292195+00
1	train/lr	2560	0.001	463	4	2027-01-02 14:33:39.292195+00
1	train/loss	2580	0.016054415603394847	464	4	2027-01-02 14:33:39.31333+00
1	train/accuracy	2580	1	465	4	2027-01-02 14:33:39.31333+00
1	train/lr	2580	0.001	466	4	2027-01-02 14:33:39.31333+00
1	train/loss	2600	0.015882264586744476	467	4	2027-01-02 14:33:39.334282+00
1	train/accuracy	2600	1	468	4	2027-01-02 14:33:39.334282+00
1	train/lr	2600	0.001	469	4	2027-01-02 14:33:39.334282+00
1	train/loss	2620	0.01571719003904208	470	4	2027-01-02 14:33:39.357191+00
1	train/accuracy	2620	1	471	4	2027-01-02 14:33:39.357191+00
1	train/lr	2620	0.001	472	4	2027-01-02 14:33:39.357191+00
1	train/loss	2640	0.015555014975394148	473	4	2027-01-02 14:33:39.378525+00
1	train/accuracy	2640	1	474	4	2027-01-02 14:33:39.378525+00
1	train/lr	2640	0.001	475	4	2027-01-02 14:33:39.378525+00
1	train/loss	2660	0.015390258156568618	476	4	2027-01-02 14:33:39.402805+00
1	train/accuracy	2660	1	477	4	2027-01-02 14:33:39.402805+00
1	train/lr	2660	0.001	478	4	2027-01-02 14:33:39.402805+00
1	train/loss	2680	0.015230351259831238	479	4	2027-01-02 14:33:39.423944+00
1	train/accuracy	2680	1	480	4	2027-01-02 14:33:39.423944+00
1	train/lr	2680	0.001	481	4	2027-01-02 14:33:39.423944+00
1	train/loss	2700	0.015071022613729173	482	4	2027-01-02 14:33:39.444288+00
1	train/accuracy	2700	1	483	4	2027-01-02 14:33:39.444288+00
1	train/lr	2700	0.001	484	4	2027-01-02 14:33:39.444288+00
1	train/loss	2720	0.014910189820315084	485	4	2027-01-02 14:33:39.468076+00
1	train/accuracy	2720	1	486	4	2027-01-02 14:33:39.468076+00
1	train/lr	2720	0.001	487	4	2027-01-02 14:33:39.468076+00
1	train/loss	2740	0.014753419971974517	488	4	2027-01-02 14:33:39.490029+00
1	train/accuracy	2740	1	489	4	2027-01-02 14:33:39.490029+00
1	train/lr	2740	0.001	490	4	2027-01-02 14:33:39.490029+00
1	train/loss	2760	0.014595092689568127	491	4	2027-01-02 14:33:39.514567+00
1	train/accuracy	2760	1	492	4	2027-01-02 14:33:39.514567+00
1	train/lr	2760	0.001	493	4	2027-01-02 14:33:39.514567+00
1	train/loss	2780	0.01444363860237236	494	4	2027-01-02 14:33:39.533861+00
1	train/accuracy	2780	1	495	4	2027-01-02 14:33:39.533861+00
1	train/lr	2780	0.001	496	4	2027-01-02 14:33:39.533861+00
1	train/loss	2800	0.0142909041668817	497	4	2027-01-02 14:33:39.553945+00
1	train/accuracy	2800	1	498	4	2027-01-02 14:33:39.553945+00
1	train/lr	2800	0.001	499	4	2027-01-02 14:33:39.553945+00
1	train/loss	2820	0.014138479547172383	500	4	2027-01-02 14:33:39.578427+00
1	train/accuracy	2820	1	501	4	2027-01-02 14:33:39.578427+00
1	train/lr	2820	0.001	502	4	2027-01-02 14:33:39.578427+00
1	train/loss	2840	0.01397413993254304	503	4	2027-01-02 14:33:39.599279+00
1	train/accuracy	2840	1	504	4	2027-01-02 14:33:39.599279+00
1	train/lr	2840	0.001	505	4	2027-01-02 14:33:39.599279+00
1	train/loss	2860	0.013811059484912737	506	4	2027-01-02 14:33:39.622967+00
1	train/accuracy	2860	1	507	4	2027-01-02 14:33:39.622967+00
1	train/lr	2860	0.001	508	4	2027-01-02 14:33:39.622967+00
1	train/loss	2880	0.013665199037515433	509	4	2027-01-02 14:33:39.644742+00
1	train/accuracy	2880	1	510	4	2027-01-02 14:33:39.644742+00
1	train/lr	2880	0.001	511	4	2027-01-02 14:33:39.644742+00
1	train/loss	2900	0.013518408346745009	512	4	2027-01-02 14:33:39.666201+00
1	train/accuracy	2900	1	513	4	2027-01-02 14:33:39.666201+00
1	train/lr	2900	0.001	514	4	2027-01-02 14:33:39.666201+00
1	train/loss	2920	0.01336553690143282	515	4	2027-01-02 14:33:39.689594+00
1	train/accuracy	2920	1	516	4	2027-01-02 14:33:39.689594+00
1	train/lr	2920	0.001	517	4	2027-01-02 14:33:39.689594+00
1	train/loss	2940	0.013229369015961483	518	4	2027-01-02 14:33:39.710861+00
1	train/accuracy	2940	1	519	4	2027-01-02 14:33:39.710861+00
1	train/lr	2940	0.001	520	4	2027-01-02 14:33:39.710861+00
1	train/loss	2960	0.013110086936944139	521	4	2027-01-02 14:33:39.732851+00
1	train/accuracy	2960	1	522	4	2027-01-02 14:33:39.732851+00
1	train/lr	2960	0.001	523	4	2027-01-02 14:33:39.732851+00
1	train/loss	2980	0.012977633373560133	524	4	2027-01-02 14:33:39.754496+00
1	train/accuracy	2980	1	525	4	2027-01-02 14:33:39.754496+00
1	train/lr	2980	0.001	526	4	2027-01-02 14:33:39.754496+00
1	train/loss	3000	0.012841072336242005	527	4	2027-01-02 14:33:39.77508+00
1	train/accuracy	3000	1	528	4	2027-01-02 14:33:39.77508+00
1	train/lr	3000	0.001	529	4	2027-01-02 14:33:39.77508+00
1	train/loss	3020	0.01271234592108207	530	4	2027-01-02 14:33:39.798812+00
1	train/accuracy	3020	1	531	4	2027-01-02 14:33:39.798812+00
1	train/lr	3020	0.001	532	4	2027-01-02 14:33:39.798812+00
1	train/loss	4840	0.005146086273393971	803	4	2027-01-02 14:33:41.855358+00
1	train/accuracy	4840	1	804	4	2027-01-02 14:33:41.855358+00
1	train/lr	4840	0.001	805	4	2027-01-02 14:33:41.855358+00
1	train/loss	4860	0.0050993810094754535	806	4	2027-01-02 14:33:41.875984+00
1	train/accuracy	4860	1	807	4	2027-01-02 14:33:41.875984+00
1	train/lr	4860	0.001	808	4	2027-01-02 14:33:41.875984+00
1	train/loss	4880	0.005050658470969899	809	4	2027-01-02 14:33:41.894415+00
1	train/accuracy	4880	1	810	4	2027-01-02 14:33:41.894415+00
1	train/lr	4880	0.001	811	4	2027-01-02 14:33:41.894415+00
1	train/loss	4900	0.005003150116740349	812	4	2027-01-02 14:33:41.915302+00
1	train/accuracy	4900	1	813	4	2027-01-02 14:33:41.915302+00
1	train/lr	4900	0.001	814	4	2027-01-02 14:33:41.915302+00
1	train/loss	4920	0.004956508254336596	815	4	2027-01-02 14:33:41.939564+00
1	train/accuracy	4920	1	816	4	2027-01-02 14:33:41.939564+00
1	train/lr	4920	0.001	817	4	2027-01-02 14:33:41.939564+00
1	train/loss	4940	0.004911260588513058	818	4	2027-01-02 14:33:41.961683+00
1	train/accuracy	4940	1	819	4	2027-01-02 14:33:41.961683+00
1	train/lr	4940	0.001	820	4	2027-01-02 14:33:41.961683+00
1	train/loss	4960	0.0048627732636256	821	4	2027-01-02 14:33:41.983005+00
1	train/accuracy	4960	1	822	4	2027-01-02 14:33:41.983005+00
1	train/lr	4960	0.001	823	4	2027-01-02 14:33:41.983005+00
1	train/loss	4980	0.004815590525410969	824	4	2027-01-02 14:33:42.007349+00
1	train/accuracy	4980	1	825	4	2027-01-02 14:33:42.007349+00
1	train/lr	4980	0.001	826	4	2027-01-02 14:33:42.007349+00
1	train/loss	5000	0.004767311423091922	827	4	2027-01-02 14:33:42.028868+00
1	train/accuracy	5000	1	828	4	2027-01-02 14:33:42.028868+00
1	train/lr	5000	0.001	829	4	2027-01-02 14:33:42.028868+00
1	train/loss	5020	0.004722762490289185	830	4	2027-01-02 14:33:42.05011+00
1	train/accuracy	5020	1	831	4	2027-01-02 14:33:42.05011+00
1	train/lr	5020	0.001	832	4	2027-01-02 14:33:42.05011+00
1	train/loss	5040	0.004676548833919475	833	4	2027-01-02 14:33:42.070346+00
1	train/accuracy	5040	1	834	4	2027-01-02 14:33:42.070346+00
1	train/lr	5040	0.001	835	4	2027-01-02 14:33:42.070346+00
1	train/loss	5060	0.004631804301941491	836	4	2027-01-02 14:33:42.093354+00
1	train/accuracy	5060	1	837	4	2027-01-02 14:33:42.093354+00
1	train/lr	5060	0.001	838	4	2027-01-02 14:33:42.093354+00
1	train/loss	5080	0.004588111307679651	839	4	2027-01-02 14:33:42.117369+00
1	train/accuracy	5080	1	840	4	2027-01-02 14:33:42.117369+00
1	train/lr	5080	0.001	841	4	2027-01-02 14:33:42.117369+00
1	train/loss	5100	0.004543250402659052	842	4	2027-01-02 14:33:42.138734+00
1	train/accuracy	5100	1	843	4	2027-01-02 14:33:42.138734+00
1	train/lr	5100	0.001	844	4	2027-01-02 14:33:42.138734+00
1	train/loss	5120	0.00449972297536914	845	4	2027-01-02 14:33:42.162251+00
1	train/accuracy	5120	1	846	4	2027-01-02 14:33:42.162251+00
1	train/lr	5120	0.001	847	4	2027-01-02 14:33:42.162251+00
1	train/loss	5140	0.0044582255268815554	848	4	2027-01-02 14:33:42.183242+00
1	train/accuracy	5140	1	849	4	2027-01-02 14:33:42.183242+00
1	train/lr	5140	0.001	850	4	2027-01-02 14:33:42.183242+00
1	train/loss	5160	0.004416848027864723	851	4	2027-01-02 14:33:42.204268+00
1	train/accuracy	5160	1	852	4	2027-01-02 14:33:42.204268+00
1	train/loss	3040	0.012578943244030548	533	4	2027-01-02 14:33:39.821737+00
1	train/accuracy	3040	1	534	4	2027-01-02 14:33:39.821737+00
1	train/lr	3040	0.001	535	4	2027-01-02 14:33:39.821737+00
1	train/loss	3060	0.01245076086755993	536	4	2027-01-02 14:33:39.846279+00
1	train/accuracy	3060	1	537	4	2027-01-02 14:33:39.846279+00
1	train/lr	3060	0.001	538	4	2027-01-02 14:33:39.846279+00
1	train/loss	3080	0.012324035894503264	539	4	2027-01-02 14:33:39.86644+00
1	train/accuracy	3080	1	540	4	2027-01-02 14:33:39.86644+00
1	train/lr	3080	0.001	541	4	2027-01-02 14:33:39.86644+00
1	train/loss	3100	0.012198745229004606	542	4	2027-01-02 14:33:39.887201+00
1	train/accuracy	3100	1	543	4	2027-01-02 14:33:39.887201+00
1	train/lr	3100	0.001	544	4	2027-01-02 14:33:39.887201+00
1	train/loss	3120	0.01206838953736666	545	4	2027-01-02 14:33:39.91084+00
1	train/accuracy	3120	1	546	4	2027-01-02 14:33:39.91084+00
1	train/lr	3120	0.001	547	4	2027-01-02 14:33:39.91084+00
1	train/loss	3140	0.011935982019388797	548	4	2027-01-02 14:33:39.931894+00
1	train/accuracy	3140	1	549	4	2027-01-02 14:33:39.931894+00
1	train/lr	3140	0.001	550	4	2027-01-02 14:33:39.931894+00
1	train/loss	3160	0.01181632192566286	551	4	2027-01-02 14:33:39.953231+00
1	train/accuracy	3160	1	552	4	2027-01-02 14:33:39.953231+00
1	train/lr	3160	0.001	553	4	2027-01-02 14:33:39.953231+00
1	train/loss	3180	0.011699393371157852	554	4	2027-01-02 14:33:39.977261+00
1	train/accuracy	3180	1	555	4	2027-01-02 14:33:39.977261+00
1	train/lr	3180	0.001	556	4	2027-01-02 14:33:39.977261+00
1	train/loss	3200	0.011579821716893363	557	4	2027-01-02 14:33:39.999797+00
1	train/accuracy	3200	1	558	4	2027-01-02 14:33:39.999797+00
1	train/lr	3200	0.001	559	4	2027-01-02 14:33:39.999797+00
1	train/loss	3220	0.011458686090426872	560	4	2027-01-02 14:33:40.023454+00
1	train/accuracy	3220	1	561	4	2027-01-02 14:33:40.023454+00
1	train/lr	3220	0.001	562	4	2027-01-02 14:33:40.023454+00
1	train/loss	3240	0.011343931020992631	563	4	2027-01-02 14:33:40.044767+00
1	train/accuracy	3240	1	564	4	2027-01-02 14:33:40.044767+00
1	train/lr	3240	0.001	565	4	2027-01-02 14:33:40.044767+00
1	train/loss	3260	0.011231113859213184	566	4	2027-01-02 14:33:40.067299+00
1	train/accuracy	3260	1	567	4	2027-01-02 14:33:40.067299+00
1	train/lr	3260	0.001	568	4	2027-01-02 14:33:40.067299+00
1	train/loss	3280	0.011118384935528141	569	4	2027-01-02 14:33:40.089236+00
1	train/accuracy	3280	1	570	4	2027-01-02 14:33:40.089236+00
1	train/lr	3280	0.001	571	4	2027-01-02 14:33:40.089236+00
1	train/loss	3300	0.011004143120796495	572	4	2027-01-02 14:33:40.110608+00
1	train/accuracy	3300	1	573	4	2027-01-02 14:33:40.110608+00
1	train/lr	3300	0.001	574	4	2027-01-02 14:33:40.110608+00
1	train/loss	3320	0.010888467454729048	575	4	2027-01-02 14:33:40.134155+00
1	train/accuracy	3320	1	576	4	2027-01-02 14:33:40.134155+00
1	train/lr	3320	0.001	577	4	2027-01-02 14:33:40.134155+00
1	train/loss	3340	0.010779138684360864	578	4	2027-01-02 14:33:40.155761+00
1	train/accuracy	3340	1	579	4	2027-01-02 14:33:40.155761+00
1	train/lr	3340	0.001	580	4	2027-01-02 14:33:40.155761+00
1	train/loss	3360	0.010670029188544062	581	4	2027-01-02 14:33:40.184153+00
1	train/accuracy	3360	1	582	4	2027-01-02 14:33:40.184153+00
1	train/lr	3360	0.001	583	4	2027-01-02 14:33:40.184153+00
1	train/loss	3380	0.010559678810799646	584	4	2027-01-02 14:33:40.206276+00
1	train/accuracy	3380	1	585	4	2027-01-02 14:33:40.206276+00
1	train/lr	3380	0.001	586	4	2027-01-02 14:33:40.206276+00
1	train/loss	3400	0.010446148274806203	587	4	2027-01-02 14:33:40.226757+00
1	train/accuracy	3400	1	588	4	2027-01-02 14:33:40.226757+00
1	train/lr	3400	0.001	589	4	2027-01-02 14:33:40.226757+00
1	train/loss	3420	0.010337851545144175	590	4	2027-01-02 14:33:40.250191+00
1	train/accuracy	3420	1	591	4	2027-01-02 14:33:40.250191+00
1	train/lr	3420	0.001	592	4	2027-01-02 14:33:40.250191+00
1	train/loss	3440	0.010234035723024627	593	4	2027-01-02 14:33:40.272246+00
1	train/accuracy	3440	1	594	4	2027-01-02 14:33:40.272246+00
1	train/lr	3440	0.001	595	4	2027-01-02 14:33:40.272246+00
1	train/loss	3460	0.010132047863727485	596	4	2027-01-02 14:33:40.294314+00
1	train/accuracy	3460	1	597	4	2027-01-02 14:33:40.294314+00
1	train/lr	3460	0.001	598	4	2027-01-02 14:33:40.294314+00
1	train/loss	3480	0.010042780162326086	599	4	2027-01-02 14:33:40.314803+00
1	train/accuracy	3480	1	600	4	2027-01-02 14:33:40.314803+00
1	train/lr	3480	0.001	601	4	2027-01-02 14:33:40.314803+00
1	train/loss	3500	0.009950122895109392	602	4	2027-01-02 14:33:40.335336+00
1	train/accuracy	3500	1	603	4	2027-01-02 14:33:40.335336+00
1	train/lr	3500	0.001	604	4	2027-01-02 14:33:40.335336+00
1	train/loss	3520	0.009847050230648066	605	4	2027-01-02 14:33:40.360051+00
1	train/accuracy	3520	1	606	4	2027-01-02 14:33:40.360051+00
1	train/lr	3520	0.001	607	4	2027-01-02 14:33:40.360051+00
1	train/loss	3540	0.00974706669394682	608	4	2027-01-02 14:33:40.381569+00
1	train/accuracy	3540	1	609	4	2027-01-02 14:33:40.381569+00
1	train/lr	3540	0.001	610	4	2027-01-02 14:33:40.381569+00
1	train/loss	3560	0.00965435557363152	611	4	2027-01-02 14:33:40.403633+00
1	train/accuracy	3560	1	612	4	2027-01-02 14:33:40.403633+00
1	train/lr	3560	0.001	613	4	2027-01-02 14:33:40.403633+00
1	train/loss	3580	0.009562572977203573	614	4	2027-01-02 14:33:40.425738+00
1	train/accuracy	3580	1	615	4	2027-01-02 14:33:40.425738+00
1	train/lr	3580	0.001	616	4	2027-01-02 14:33:40.425738+00
1	train/loss	3600	0.009460369235131185	617	4	2027-01-02 14:33:40.447705+00
1	train/accuracy	3600	1	618	4	2027-01-02 14:33:40.447705+00
1	train/lr	3600	0.001	619	4	2027-01-02 14:33:40.447705+00
1	train/loss	3620	0.009367263551826615	620	4	2027-01-02 14:33:40.469487+00
1	train/accuracy	3620	1	621	4	2027-01-02 14:33:40.469487+00
1	train/lr	3620	0.001	622	4	2027-01-02 14:33:40.469487+00
1	train/loss	3640	0.009271445567719638	623	4	2027-01-02 14:33:40.491969+00
1	train/accuracy	3640	1	624	4	2027-01-02 14:33:40.491969+00
1	train/lr	3640	0.001	625	4	2027-01-02 14:33:40.491969+00
1	train/loss	3660	0.00917691717669997	626	4	2027-01-02 14:33:40.51759+00
1	train/accuracy	3660	1	627	4	2027-01-02 14:33:40.51759+00
1	train/lr	3660	0.001	628	4	2027-01-02 14:33:40.51759+00
1	train/loss	3680	0.009085475190265759	629	4	2027-01-02 14:33:40.540173+00
1	train/accuracy	3680	1	630	4	2027-01-02 14:33:40.540173+00
1	train/lr	3680	0.001	631	4	2027-01-02 14:33:40.540173+00
1	train/loss	3700	0.008994232565856766	632	4	2027-01-02 14:33:40.560933+00
1	train/accuracy	3700	1	633	4	2027-01-02 14:33:40.560933+00
1	train/lr	3700	0.001	634	4	2027-01-02 14:33:40.560933+00
1	train/loss	3720	0.008902129424559707	635	4	2027-01-02 14:33:40.584263+00
1	train/accuracy	3720	1	636	4	2027-01-02 14:33:40.584263+00
1	train/lr	3720	0.001	637	4	2027-01-02 14:33:40.584263+00
1	train/loss	3740	0.008811464693674163	638	4	2027-01-02 14:33:40.605453+00
1	train/accuracy	3740	1	639	4	2027-01-02 14:33:40.605453+00
1	train/lr	3740	0.001	640	4	2027-01-02 14:33:40.605453+00
1	train/loss	3760	0.008720456052263192	641	4	2027-01-02 14:33:40.627207+00
1	train/accuracy	3760	1	642	4	2027-01-02 14:33:40.627207+00
1	train/lr	3760	0.001	643	4	2027-01-02 14:33:40.627207+00
1	train/loss	3780	0.0086333904764615	644	4	2027-01-02 14:33:40.649938+00
1	train/accuracy	3780	1	645	4	2027-01-02 14:33:40.649938+00
1	train/lr	3780	0.001	646	4	2027-01-02 14:33:40.649938+00
1	train/loss	3800	0.00854877260595409	647	4	2027-01-02 14:33:40.671743+00
1	train/accuracy	3800	1	648	4	2027-01-02 14:33:40.671743+00
1	train/lr	3800	0.001	649	4	2027-01-02 14:33:40.671743+00
1	train/loss	3820	0.008461483382947138	650	4	2027-01-02 14:33:40.698304+00
1	train/accuracy	3820	1	651	4	2027-01-02 14:33:40.698304+00
1	train/lr	3820	0.001	652	4	2027-01-02 14:33:40.698304+00
1	train/loss	3840	0.00837142377025196	653	4	2027-01-02 14:33:40.719838+00
1	train/accuracy	3840	1	654	4	2027-01-02 14:33:40.719838+00
1	train/lr	3840	0.001	655	4	2027-01-02 14:33:40.719838+00
1	train/loss	3860	0.008285494710041865	656	4	2027-01-02 14:33:40.740826+00
1	train/accuracy	3860	1	657	4	2027-01-02 14:33:40.740826+00
1	train/lr	3860	0.001	658	4	2027-01-02 14:33:40.740826+00
1	train/loss	3880	0.00819527342950145	659	4	2027-01-02 14:33:40.762814+00
1	train/accuracy	3880	1	660	4	2027-01-02 14:33:40.762814+00
1	train/lr	3880	0.001	661	4	2027-01-02 14:33:40.762814+00
1	train/loss	3900	0.008115561196039355	662	4	2027-01-02 14:33:40.783679+00
1	train/accuracy	3900	1	663	4	2027-01-02 14:33:40.783679+00
1	train/lr	3900	0.001	664	4	2027-01-02 14:33:40.783679+00
1	train/loss	3920	0.008036118327180628	665	4	2027-01-02 14:33:40.80726+00
1	train/accuracy	3920	1	666	4	2027-01-02 14:33:40.80726+00
1	train/lr	3920	0.001	667	4	2027-01-02 14:33:40.80726+00
1	train/loss	3940	0.007961602052484916	668	4	2027-01-02 14:33:40.833909+00
1	train/accuracy	3940	1	669	4	2027-01-02 14:33:40.833909+00
1	train/lr	3940	0.001	670	4	2027-01-02 14:33:40.833909+00
1	train/loss	3960	0.007888498742013817	671	4	2027-01-02 14:33:40.860796+00
1	train/accuracy	3960	1	672	4	2027-01-02 14:33:40.860796+00
1	train/lr	3960	0.001	673	4	2027-01-02 14:33:40.860796+00
1	train/loss	3980	0.007810354316953217	674	4	2027-01-02 14:33:40.882296+00
1	train/accuracy	3980	1	675	4	2027-01-02 14:33:40.882296+00
1	train/lr	3980	0.001	676	4	2027-01-02 14:33:40.882296+00
1	train/loss	4000	0.007732013644763848	677	4	2027-01-02 14:33:40.902467+00
1	train/accuracy	4000	1	678	4	2027-01-02 14:33:40.902467+00
1	train/lr	4000	0.001	679	4	2027-01-02 14:33:40.902467+00
1	train/loss	4020	0.007656954324842003	680	4	2027-01-02 14:33:40.92579+00
1	train/accuracy	4020	1	681	4	2027-01-02 14:33:40.92579+00
1	train/lr	4020	0.001	682	4	2027-01-02 14:33:40.92579+00
1	train/loss	4040	0.007578076786877638	683	4	2027-01-02 14:33:40.947314+00
1	train/accuracy	4040	1	684	4	2027-01-02 14:33:40.947314+00
1	train/lr	4040	0.001	685	4	2027-01-02 14:33:40.947314+00
1	train/loss	4060	0.00750364809740662	686	4	2027-01-02 14:33:40.969264+00
1	train/accuracy	4060	1	687	4	2027-01-02 14:33:40.969264+00
1	train/lr	4060	0.001	688	4	2027-01-02 14:33:40.969264+00
1	train/loss	4080	0.007431543296882631	689	4	2027-01-02 14:33:40.991092+00
1	train/accuracy	4080	1	690	4	2027-01-02 14:33:40.991092+00
1	train/lr	4080	0.001	691	4	2027-01-02 14:33:40.991092+00
1	train/loss	4100	0.0073594685087005635	692	4	2027-01-02 14:33:41.01115+00
1	train/accuracy	4100	1	693	4	2027-01-02 14:33:41.01115+00
1	train/lr	4100	0.001	694	4	2027-01-02 14:33:41.01115+00
1	train/loss	4120	0.007297306347518807	695	4	2027-01-02 14:33:41.041078+00
1	train/accuracy	4120	1	696	4	2027-01-02 14:33:41.041078+00
1	train/lr	4120	0.001	697	4	2027-01-02 14:33:41.041078+00
1	train/loss	4140	0.007227622892871197	698	4	2027-01-02 14:33:41.062025+00
1	train/accuracy	4140	1	699	4	2027-01-02 14:33:41.062025+00
1	train/lr	4140	0.001	700	4	2027-01-02 14:33:41.062025+00
1	train/loss	4160	0.007157986517995596	701	4	2027-01-02 14:33:41.085017+00
1	train/accuracy	4160	1	702	4	2027-01-02 14:33:41.085017+00
1	train/lr	4160	0.001	703	4	2027-01-02 14:33:41.085017+00
1	train/loss	4180	0.007089822476798971	704	4	2027-01-02 14:33:41.106562+00
1	train/accuracy	4180	1	705	4	2027-01-02 14:33:41.106562+00
1	train/lr	4180	0.001	706	4	2027-01-02 14:33:41.106562+00
1	train/loss	4200	0.007021316882487185	707	4	2027-01-02 14:33:41.127943+00
1	train/accuracy	4200	1	708	4	2027-01-02 14:33:41.127943+00
1	train/lr	4200	0.001	709	4	2027-01-02 14:33:41.127943+00
1	train/loss	4220	0.006951386782315535	710	4	2027-01-02 14:33:41.150924+00
1	train/accuracy	4220	1	711	4	2027-01-02 14:33:41.150924+00
1	train/lr	4220	0.001	712	4	2027-01-02 14:33:41.150924+00
1	train/loss	4240	0.006881569565676556	713	4	2027-01-02 14:33:41.173274+00
1	train/accuracy	4240	1	714	4	2027-01-02 14:33:41.173274+00
1	train/lr	4240	0.001	715	4	2027-01-02 14:33:41.173274+00
1	train/loss	4260	0.006816066711090153	716	4	2027-01-02 14:33:41.197967+00
1	train/accuracy	4260	1	717	4	2027-01-02 14:33:41.197967+00
1	train/lr	4260	0.001	718	4	2027-01-02 14:33:41.197967+00
1	train/loss	4280	0.006750123949353331	719	4	2027-01-02 14:33:41.22037+00
1	train/accuracy	4280	1	720	4	2027-01-02 14:33:41.22037+00
1	train/lr	4280	0.001	721	4	2027-01-02 14:33:41.22037+00
1	train/loss	4300	0.006684895331902127	722	4	2027-01-02 14:33:41.241285+00
1	train/accuracy	4300	1	723	4	2027-01-02 14:33:41.241285+00
1	train/lr	4300	0.001	724	4	2027-01-02 14:33:41.241285+00
1	train/loss	4320	0.006617531664134632	725	4	2027-01-02 14:33:41.265407+00
1	train/accuracy	4320	1	726	4	2027-01-02 14:33:41.265407+00
1	train/lr	4320	0.001	727	4	2027-01-02 14:33:41.265407+00
1	train/loss	4340	0.006555849712222462	728	4	2027-01-02 14:33:41.287151+00
1	train/accuracy	4340	1	729	4	2027-01-02 14:33:41.287151+00
1	train/lr	4340	0.001	730	4	2027-01-02 14:33:41.287151+00
1	train/loss	4360	0.006493525859597768	731	4	2027-01-02 14:33:41.308327+00
1	train/accuracy	4360	1	732	4	2027-01-02 14:33:41.308327+00
1	train/lr	4360	0.001	733	4	2027-01-02 14:33:41.308327+00
1	train/loss	4380	0.006430509750734436	734	4	2027-01-02 14:33:41.328951+00
1	train/accuracy	4380	1	735	4	2027-01-02 14:33:41.328951+00
1	train/lr	4380	0.001	736	4	2027-01-02 14:33:41.328951+00
1	train/loss	4400	0.006369668437400833	737	4	2027-01-02 14:33:41.350441+00
1	train/accuracy	4400	1	738	4	2027-01-02 14:33:41.350441+00
1	train/lr	4400	0.001	739	4	2027-01-02 14:33:41.350441+00
1	train/loss	4420	0.006311448432530301	740	4	2027-01-02 14:33:41.372493+00
1	train/accuracy	4420	1	741	4	2027-01-02 14:33:41.372493+00
1	train/lr	4420	0.001	742	4	2027-01-02 14:33:41.372493+00
1	train/loss	4440	0.006246880324544838	743	4	2027-01-02 14:33:41.393875+00
1	train/accuracy	4440	1	744	4	2027-01-02 14:33:41.393875+00
1	train/lr	4440	0.001	745	4	2027-01-02 14:33:41.393875+00
1	train/loss	4460	0.006185825492532269	746	4	2027-01-02 14:33:41.416671+00
1	train/accuracy	4460	1	747	4	2027-01-02 14:33:41.416671+00
1	train/lr	4460	0.001	748	4	2027-01-02 14:33:41.416671+00
1	train/loss	4480	0.006118595921056899	749	4	2027-01-02 14:33:41.43951+00
1	train/accuracy	4480	1	750	4	2027-01-02 14:33:41.43951+00
1	train/lr	4480	0.001	751	4	2027-01-02 14:33:41.43951+00
1	train/loss	4500	0.0060591727772073166	752	4	2027-01-02 14:33:41.460128+00
1	train/accuracy	4500	1	753	4	2027-01-02 14:33:41.460128+00
1	train/lr	4500	0.001	754	4	2027-01-02 14:33:41.460128+00
1	train/loss	4520	0.005996902470911123	755	4	2027-01-02 14:33:41.482344+00
1	train/accuracy	4520	1	756	4	2027-01-02 14:33:41.482344+00
1	train/lr	4520	0.001	757	4	2027-01-02 14:33:41.482344+00
1	train/loss	4540	0.005935234575755769	758	4	2027-01-02 14:33:41.507158+00
1	train/accuracy	4540	1	759	4	2027-01-02 14:33:41.507158+00
1	train/lr	4540	0.001	760	4	2027-01-02 14:33:41.507158+00
1	train/loss	4560	0.005873168378162223	761	4	2027-01-02 14:33:41.529667+00
1	train/accuracy	4560	1	762	4	2027-01-02 14:33:41.529667+00
1	train/lr	4560	0.001	763	4	2027-01-02 14:33:41.529667+00
1	train/loss	4580	0.005815460438670188	764	4	2027-01-02 14:33:41.550914+00
1	train/accuracy	4580	1	765	4	2027-01-02 14:33:41.550914+00
1	train/lr	4580	0.001	766	4	2027-01-02 14:33:41.550914+00
1	train/loss	4600	0.0057649139096217885	767	4	2027-01-02 14:33:41.572313+00
1	train/accuracy	4600	1	768	4	2027-01-02 14:33:41.572313+00
1	train/lr	4600	0.001	769	4	2027-01-02 14:33:41.572313+00
1	train/loss	4620	0.005714486736955272	770	4	2027-01-02 14:33:41.597401+00
1	train/accuracy	4620	1	771	4	2027-01-02 14:33:41.597401+00
1	train/lr	4620	0.001	772	4	2027-01-02 14:33:41.597401+00
1	train/loss	4640	0.00566269778937567	773	4	2027-01-02 14:33:41.620437+00
1	train/accuracy	4640	1	774	4	2027-01-02 14:33:41.620437+00
1	train/lr	4640	0.001	775	4	2027-01-02 14:33:41.620437+00
1	train/loss	4660	0.005610019637183663	776	4	2027-01-02 14:33:41.643387+00
1	train/accuracy	4660	1	777	4	2027-01-02 14:33:41.643387+00
1	train/lr	4660	0.001	778	4	2027-01-02 14:33:41.643387+00
1	train/loss	4680	0.005558567463791602	779	4	2027-01-02 14:33:41.665276+00
1	train/accuracy	4680	1	780	4	2027-01-02 14:33:41.665276+00
1	train/lr	4680	0.001	781	4	2027-01-02 14:33:41.665276+00
1	train/loss	4700	0.0055036322808371405	782	4	2027-01-02 14:33:41.686032+00
1	train/accuracy	4700	1	783	4	2027-01-02 14:33:41.686032+00
1	train/lr	4700	0.001	784	4	2027-01-02 14:33:41.686032+00
1	train/loss	4720	0.0054519924585317335	785	4	2027-01-02 14:33:41.710213+00
1	train/accuracy	4720	1	786	4	2027-01-02 14:33:41.710213+00
1	train/lr	4720	0.001	787	4	2027-01-02 14:33:41.710213+00
1	train/loss	4740	0.005396935332887429	788	4	2027-01-02 14:33:41.733633+00
1	train/accuracy	4740	1	789	4	2027-01-02 14:33:41.733633+00
1	train/lr	4740	0.001	790	4	2027-01-02 14:33:41.733633+00
1	train/loss	4760	0.005345367834387296	791	4	2027-01-02 14:33:41.757382+00
1	train/accuracy	4760	1	792	4	2027-01-02 14:33:41.757382+00
1	train/lr	4760	0.001	793	4	2027-01-02 14:33:41.757382+00
1	train/loss	4780	0.005296344398064664	794	4	2027-01-02 14:33:41.779573+00
1	train/accuracy	4780	1	795	4	2027-01-02 14:33:41.779573+00
1	train/lr	4780	0.001	796	4	2027-01-02 14:33:41.779573+00
1	train/loss	4800	0.005246376809097726	797	4	2027-01-02 14:33:41.80149+00
1	train/accuracy	4800	1	798	4	2027-01-02 14:33:41.80149+00
1	train/lr	4800	0.001	799	4	2027-01-02 14:33:41.80149+00
1	train/loss	4820	0.005195761325995665	800	4	2027-01-02 14:33:41.827455+00
1	train/accuracy	4820	1	801	4	2027-01-02 14:33:41.827455+00
1	train/lr	4820	0.001	802	4	2027-01-02 14:33:41.827455+00
1	train/loss	79	0.8786796927452087	3023	5	2027-01-02 14:34:01.283032+00
1	train/accuracy	79	0.25	3024	5	2027-01-02 14:34:01.283032+00
1	train/lr	79	0.0003	3025	5	2027-01-02 14:34:01.283032+00
1	train/loss	80	0.5230478286743164	3026	5	2027-01-02 14:34:01.285748+00
1	train/accuracy	80	0.8	3027	5	2027-01-02 14:34:01.285748+00
1	train/lr	80	0.0003	3028	5	2027-01-02 14:34:01.285748+00
1	train/loss	81	0.6232467889785767	3029	5	2027-01-02 14:34:01.289058+00
1	train/accuracy	81	0.625	3030	5	2027-01-02 14:34:01.289058+00
1	train/lr	81	0.0003	3031	5	2027-01-02 14:34:01.289058+00
1	train/loss	82	0.7311139702796936	3032	5	2027-01-02 14:34:01.293927+00
1	train/accuracy	82	0.5	3033	5	2027-01-02 14:34:01.293927+00
1	train/lr	82	0.0003	3034	5	2027-01-02 14:34:01.293927+00
1	train/loss	83	0.7272690534591675	3035	5	2027-01-02 14:34:01.295584+00
1	train/accuracy	83	0.5	3036	5	2027-01-02 14:34:01.295584+00
1	train/lr	83	0.0003	3037	5	2027-01-02 14:34:01.295584+00
1	train/loss	84	0.7098286151885986	3038	5	2027-01-02 14:34:01.297264+00
1	train/accuracy	84	0.5	3039	5	2027-01-02 14:34:01.297264+00
1	train/lr	84	0.0003	3040	5	2027-01-02 14:34:01.297264+00
1	train/loss	85	0.86939697265625	3041	5	2027-01-02 14:34:01.298745+00
1	train/accuracy	85	0.2	3042	5	2027-01-02 14:34:01.298745+00
1	train/lr	85	0.0003	3043	5	2027-01-02 14:34:01.298745+00
1	train/loss	86	0.78803551197052	3044	5	2027-01-02 14:34:01.307028+00
1	train/accuracy	86	0.375	3045	5	2027-01-02 14:34:01.307028+00
1	train/lr	86	0.0003	3046	5	2027-01-02 14:34:01.307028+00
1	train/loss	87	0.6540160179138184	3047	5	2027-01-02 14:34:01.309408+00
1	train/accuracy	87	0.625	3048	5	2027-01-02 14:34:01.309408+00
1	train/lr	87	0.0003	3049	5	2027-01-02 14:34:01.309408+00
1	train/loss	88	0.7046439051628113	3050	5	2027-01-02 14:34:01.310798+00
1	train/accuracy	88	0.5	3051	5	2027-01-02 14:34:01.310798+00
1	train/lr	88	0.0003	3052	5	2027-01-02 14:34:01.310798+00
1	train/loss	89	0.7847602963447571	3053	5	2027-01-02 14:34:01.311598+00
1	train/accuracy	89	0.375	3054	5	2027-01-02 14:34:01.311598+00
1	train/lr	89	0.0003	3055	5	2027-01-02 14:34:01.311598+00
1	train/loss	90	0.6318307399749756	3056	5	2027-01-02 14:34:01.312608+00
1	train/accuracy	90	0.6	3057	5	2027-01-02 14:34:01.312608+00
1	train/lr	90	0.0003	3058	5	2027-01-02 14:34:01.312608+00
1	val/loss	90	0.6229658126831055	3059	5	2027-01-02 14:34:01.335778+00
1	val/accuracy	90	0.6666666666666666	3060	5	2027-01-02 14:34:01.335778+00
1	val/samples	90	3	3061	5	2027-01-02 14:34:01.335778+00
1	train/lr	5160	0.001	853	4	2027-01-02 14:33:42.204268+00
1	train/loss	5180	0.0043720053611134456	854	4	2027-01-02 14:33:42.227591+00
1	train/accuracy	5180	1	855	4	2027-01-02 14:33:42.227591+00
1	train/lr	5180	0.001	856	4	2027-01-02 14:33:42.227591+00
1	train/loss	5200	0.004327457590497451	857	4	2027-01-02 14:33:42.249748+00
1	train/accuracy	5200	1	858	4	2027-01-02 14:33:42.249748+00
1	train/lr	5200	0.001	859	4	2027-01-02 14:33:42.249748+00
1	train/loss	5220	0.004285795215322208	860	4	2027-01-02 14:33:42.273968+00
1	train/accuracy	5220	1	861	4	2027-01-02 14:33:42.273968+00
1	train/lr	5220	0.001	862	4	2027-01-02 14:33:42.273968+00
1	train/loss	5240	0.004244266796032773	863	4	2027-01-02 14:33:42.29511+00
1	train/accuracy	5240	1	864	4	2027-01-02 14:33:42.29511+00
1	train/lr	5240	0.001	865	4	2027-01-02 14:33:42.29511+00
1	train/loss	5260	0.00420445269382735	866	4	2027-01-02 14:33:42.315607+00
1	train/accuracy	5260	1	867	4	2027-01-02 14:33:42.315607+00
1	train/lr	5260	0.001	868	4	2027-01-02 14:33:42.315607+00
1	train/loss	5280	0.004164656127073072	869	4	2027-01-02 14:33:42.338512+00
1	train/accuracy	5280	1	870	4	2027-01-02 14:33:42.338512+00
1	train/lr	5280	0.001	871	4	2027-01-02 14:33:42.338512+00
1	train/loss	5300	0.004124386934563518	872	4	2027-01-02 14:33:42.359687+00
1	train/accuracy	5300	1	873	4	2027-01-02 14:33:42.359687+00
1	train/lr	5300	0.001	874	4	2027-01-02 14:33:42.359687+00
1	train/loss	5320	0.004086485709932104	875	4	2027-01-02 14:33:42.380014+00
1	train/accuracy	5320	1	876	4	2027-01-02 14:33:42.380014+00
1	train/lr	5320	0.001	877	4	2027-01-02 14:33:42.380014+00
1	train/loss	5340	0.004049121522552309	878	4	2027-01-02 14:33:42.402672+00
1	train/accuracy	5340	1	879	4	2027-01-02 14:33:42.402672+00
1	train/lr	5340	0.001	880	4	2027-01-02 14:33:42.402672+00
1	train/loss	5360	0.004011576687303573	881	4	2027-01-02 14:33:42.424355+00
1	train/accuracy	5360	1	882	4	2027-01-02 14:33:42.424355+00
1	train/lr	5360	0.001	883	4	2027-01-02 14:33:42.424355+00
1	train/loss	5380	0.00397550143502854	884	4	2027-01-02 14:33:42.449153+00
1	train/accuracy	5380	1	885	4	2027-01-02 14:33:42.449153+00
1	train/lr	5380	0.001	886	4	2027-01-02 14:33:42.449153+00
1	train/loss	5400	0.003937669625392536	887	4	2027-01-02 14:33:42.470666+00
1	train/accuracy	5400	1	888	4	2027-01-02 14:33:42.470666+00
1	train/lr	5400	0.001	889	4	2027-01-02 14:33:42.470666+00
1	train/loss	5420	0.003900509489687613	890	4	2027-01-02 14:33:42.493097+00
1	train/accuracy	5420	1	891	4	2027-01-02 14:33:42.493097+00
1	train/lr	5420	0.001	892	4	2027-01-02 14:33:42.493097+00
1	train/loss	5440	0.00386221417992036	893	4	2027-01-02 14:33:42.516742+00
1	train/accuracy	5440	1	894	4	2027-01-02 14:33:42.516742+00
1	train/lr	5440	0.001	895	4	2027-01-02 14:33:42.516742+00
1	train/loss	5460	0.003825029149821431	896	4	2027-01-02 14:33:42.537932+00
1	train/accuracy	5460	1	897	4	2027-01-02 14:33:42.537932+00
1	train/lr	5460	0.001	898	4	2027-01-02 14:33:42.537932+00
1	train/loss	5480	0.003789546066105391	899	4	2027-01-02 14:33:42.562737+00
1	train/accuracy	5480	1	900	4	2027-01-02 14:33:42.562737+00
1	train/lr	5480	0.001	901	4	2027-01-02 14:33:42.562737+00
1	train/loss	5500	0.0037554075329476414	902	4	2027-01-02 14:33:42.584186+00
1	train/accuracy	5500	1	903	4	2027-01-02 14:33:42.584186+00
1	train/lr	5500	0.001	904	4	2027-01-02 14:33:42.584186+00
1	train/loss	5520	0.003722546930500382	905	4	2027-01-02 14:33:42.605695+00
1	train/accuracy	5520	1	906	4	2027-01-02 14:33:42.605695+00
1	train/lr	5520	0.001	907	4	2027-01-02 14:33:42.605695+00
1	train/loss	5540	0.0036880404950352386	908	4	2027-01-02 14:33:42.630003+00
1	train/accuracy	5540	1	909	4	2027-01-02 14:33:42.630003+00
1	train/lr	5540	0.001	910	4	2027-01-02 14:33:42.630003+00
1	train/loss	5560	0.0036526266571977554	911	4	2027-01-02 14:33:42.650859+00
1	train/accuracy	5560	1	912	4	2027-01-02 14:33:42.650859+00
1	train/lr	5560	0.001	913	4	2027-01-02 14:33:42.650859+00
1	train/loss	5580	0.003618943068038395	914	4	2027-01-02 14:33:42.67361+00
1	train/accuracy	5580	1	915	4	2027-01-02 14:33:42.67361+00
1	train/lr	5580	0.001	916	4	2027-01-02 14:33:42.67361+00
1	train/loss	5600	0.0035850485775783354	917	4	2027-01-02 14:33:42.695102+00
1	train/accuracy	5600	1	918	4	2027-01-02 14:33:42.695102+00
1	train/lr	5600	0.001	919	4	2027-01-02 14:33:42.695102+00
1	train/loss	5620	0.003549685054757582	920	4	2027-01-02 14:33:42.715994+00
1	train/accuracy	5620	1	921	4	2027-01-02 14:33:42.715994+00
1	train/lr	5620	0.001	922	4	2027-01-02 14:33:42.715994+00
1	train/loss	5640	0.003517804228829698	923	4	2027-01-02 14:33:42.742669+00
1	train/accuracy	5640	1	924	4	2027-01-02 14:33:42.742669+00
1	train/lr	5640	0.001	925	4	2027-01-02 14:33:42.742669+00
1	train/loss	5660	0.00348511227875369	926	4	2027-01-02 14:33:42.763868+00
1	train/accuracy	5660	1	927	4	2027-01-02 14:33:42.763868+00
1	train/lr	5660	0.001	928	4	2027-01-02 14:33:42.763868+00
1	train/loss	5680	0.00345123973297509	929	4	2027-01-02 14:33:42.78506+00
1	train/accuracy	5680	1	930	4	2027-01-02 14:33:42.78506+00
1	train/lr	5680	0.001	931	4	2027-01-02 14:33:42.78506+00
1	train/loss	5700	0.00341882327149899	932	4	2027-01-02 14:33:42.807523+00
1	train/accuracy	5700	1	933	4	2027-01-02 14:33:42.807523+00
1	train/lr	5700	0.001	934	4	2027-01-02 14:33:42.807523+00
1	train/loss	5720	0.0033898671461281846	935	4	2027-01-02 14:33:42.83039+00
1	train/accuracy	5720	1	936	4	2027-01-02 14:33:42.83039+00
1	train/lr	5720	0.001	937	4	2027-01-02 14:33:42.83039+00
1	train/loss	5740	0.0033587048772558874	938	4	2027-01-02 14:33:42.854034+00
1	train/accuracy	5740	1	939	4	2027-01-02 14:33:42.854034+00
1	train/lr	5740	0.001	940	4	2027-01-02 14:33:42.854034+00
1	train/loss	5760	0.0033278692214013506	941	4	2027-01-02 14:33:42.875092+00
1	train/accuracy	5760	1	942	4	2027-01-02 14:33:42.875092+00
1	train/lr	5760	0.001	943	4	2027-01-02 14:33:42.875092+00
1	train/loss	5780	0.0032992496000244158	944	4	2027-01-02 14:33:42.896156+00
1	train/accuracy	5780	1	945	4	2027-01-02 14:33:42.896156+00
1	train/lr	5780	0.001	946	4	2027-01-02 14:33:42.896156+00
1	train/loss	5800	0.0032709901806319483	947	4	2027-01-02 14:33:42.923614+00
1	train/accuracy	5800	1	948	4	2027-01-02 14:33:42.923614+00
1	train/lr	5800	0.001	949	4	2027-01-02 14:33:42.923614+00
1	train/loss	5820	0.00324136702811056	950	4	2027-01-02 14:33:42.944297+00
1	train/accuracy	5820	1	951	4	2027-01-02 14:33:42.944297+00
1	train/lr	5820	0.001	952	4	2027-01-02 14:33:42.944297+00
1	train/loss	5840	0.003213967794845057	953	4	2027-01-02 14:33:42.966409+00
1	train/accuracy	5840	1	954	4	2027-01-02 14:33:42.966409+00
1	train/lr	5840	0.001	955	4	2027-01-02 14:33:42.966409+00
1	train/loss	5860	0.003184070115723345	956	4	2027-01-02 14:33:42.987409+00
1	train/accuracy	5860	1	957	4	2027-01-02 14:33:42.987409+00
1	train/lr	5860	0.001	958	4	2027-01-02 14:33:42.987409+00
1	train/loss	5880	0.003155584871451169	959	4	2027-01-02 14:33:43.008213+00
1	train/accuracy	5880	1	960	4	2027-01-02 14:33:43.008213+00
1	train/lr	5880	0.001	961	4	2027-01-02 14:33:43.008213+00
1	train/loss	5900	0.0031265946112201876	962	4	2027-01-02 14:33:43.02898+00
1	train/accuracy	5900	1	963	4	2027-01-02 14:33:43.02898+00
1	train/lr	5900	0.001	964	4	2027-01-02 14:33:43.02898+00
1	train/loss	5920	0.003098167009837296	965	4	2027-01-02 14:33:43.050814+00
1	train/accuracy	5920	1	966	4	2027-01-02 14:33:43.050814+00
1	train/lr	5920	0.001	967	4	2027-01-02 14:33:43.050814+00
1	train/loss	5940	0.0030710225109942257	968	4	2027-01-02 14:33:43.070449+00
1	train/accuracy	5940	1	969	4	2027-01-02 14:33:43.070449+00
1	train/lr	5940	0.001	970	4	2027-01-02 14:33:43.070449+00
1	train/loss	5960	0.0030438992239273707	971	4	2027-01-02 14:33:43.094606+00
1	train/accuracy	5960	1	972	4	2027-01-02 14:33:43.094606+00
1	train/lr	5960	0.001	973	4	2027-01-02 14:33:43.094606+00
1	train/loss	5980	0.0030169376345961733	974	4	2027-01-02 14:33:43.115966+00
1	train/accuracy	5980	1	975	4	2027-01-02 14:33:43.115966+00
1	train/lr	5980	0.001	976	4	2027-01-02 14:33:43.115966+00
1	train/loss	6000	0.0029921370619008115	977	4	2027-01-02 14:33:43.141732+00
1	train/accuracy	6000	1	978	4	2027-01-02 14:33:43.141732+00
1	train/lr	6000	0.001	979	4	2027-01-02 14:33:43.141732+00
1	train/loss	6020	0.002965407262751329	980	4	2027-01-02 14:33:43.165774+00
1	train/accuracy	6020	1	981	4	2027-01-02 14:33:43.165774+00
1	train/lr	6020	0.001	982	4	2027-01-02 14:33:43.165774+00
1	train/loss	6040	0.0029377182957407945	983	4	2027-01-02 14:33:43.184282+00
1	train/accuracy	6040	1	984	4	2027-01-02 14:33:43.184282+00
1	train/lr	6040	0.001	985	4	2027-01-02 14:33:43.184282+00
1	train/loss	6060	0.0029128810288180044	986	4	2027-01-02 14:33:43.204906+00
1	train/accuracy	6060	1	987	4	2027-01-02 14:33:43.204906+00
1	train/lr	6060	0.001	988	4	2027-01-02 14:33:43.204906+00
1	train/loss	6080	0.0028855742951949454	989	4	2027-01-02 14:33:43.22578+00
1	train/accuracy	6080	1	990	4	2027-01-02 14:33:43.22578+00
1	train/lr	6080	0.001	991	4	2027-01-02 14:33:43.22578+00
1	train/loss	6100	0.0028600820070415786	992	4	2027-01-02 14:33:43.249909+00
1	train/accuracy	6100	1	993	4	2027-01-02 14:33:43.249909+00
1	train/lr	6100	0.001	994	4	2027-01-02 14:33:43.249909+00
1	train/loss	6120	0.0028347331972327083	995	4	2027-01-02 14:33:43.27221+00
1	train/accuracy	6120	1	996	4	2027-01-02 14:33:43.27221+00
1	train/lr	6120	0.001	997	4	2027-01-02 14:33:43.27221+00
1	train/loss	6140	0.0028099176777539323	998	4	2027-01-02 14:33:43.293601+00
1	train/accuracy	6140	1	999	4	2027-01-02 14:33:43.293601+00
1	train/lr	6140	0.001	1000	4	2027-01-02 14:33:43.293601+00
1	train/loss	6160	0.0027854636400415737	1001	4	2027-01-02 14:33:43.317542+00
1	train/accuracy	6160	1	1002	4	2027-01-02 14:33:43.317542+00
1	train/lr	6160	0.001	1003	4	2027-01-02 14:33:43.317542+00
1	train/loss	6180	0.002760920109623741	1004	4	2027-01-02 14:33:43.338257+00
1	train/accuracy	6180	1	1005	4	2027-01-02 14:33:43.338257+00
1	train/lr	6180	0.001	1006	4	2027-01-02 14:33:43.338257+00
1	train/loss	6200	0.00273685570121145	1007	4	2027-01-02 14:33:43.359675+00
1	train/accuracy	6200	1	1008	4	2027-01-02 14:33:43.359675+00
1	train/lr	6200	0.001	1009	4	2027-01-02 14:33:43.359675+00
1	train/loss	6220	0.00271293110701073	1010	4	2027-01-02 14:33:43.383906+00
1	train/accuracy	6220	1	1011	4	2027-01-02 14:33:43.383906+00
1	train/lr	6220	0.001	1012	4	2027-01-02 14:33:43.383906+00
1	train/loss	6240	0.0026890572854254796	1013	4	2027-01-02 14:33:43.404813+00
1	train/accuracy	6240	1	1014	4	2027-01-02 14:33:43.404813+00
1	train/lr	6240	0.001	1015	4	2027-01-02 14:33:43.404813+00
1	train/loss	6260	0.002667506787425687	1016	4	2027-01-02 14:33:43.427013+00
1	train/accuracy	6260	1	1017	4	2027-01-02 14:33:43.427013+00
1	train/lr	6260	0.001	1018	4	2027-01-02 14:33:43.427013+00
1	train/loss	6280	0.002643785451427165	1019	4	2027-01-02 14:33:43.450774+00
1	train/accuracy	6280	1	1020	4	2027-01-02 14:33:43.450774+00
1	train/lr	6280	0.001	1021	4	2027-01-02 14:33:43.450774+00
1	train/loss	6300	0.0026214872243046456	1022	4	2027-01-02 14:33:43.473462+00
1	train/accuracy	6300	1	1023	4	2027-01-02 14:33:43.473462+00
1	train/lr	6300	0.001	1024	4	2027-01-02 14:33:43.473462+00
1	train/loss	6320	0.0025982132312885762	1025	4	2027-01-02 14:33:43.502599+00
1	train/accuracy	6320	1	1026	4	2027-01-02 14:33:43.502599+00
1	train/lr	6320	0.001	1027	4	2027-01-02 14:33:43.502599+00
1	train/loss	6340	0.002575628713915452	1028	4	2027-01-02 14:33:43.52427+00
1	train/accuracy	6340	1	1029	4	2027-01-02 14:33:43.52427+00
1	train/lr	6340	0.001	1030	4	2027-01-02 14:33:43.52427+00
1	train/loss	6360	0.002552229400395378	1031	4	2027-01-02 14:33:43.549575+00
1	train/accuracy	6360	1	1032	4	2027-01-02 14:33:43.549575+00
1	train/lr	6360	0.001	1033	4	2027-01-02 14:33:43.549575+00
1	train/loss	6380	0.002528717910093759	1034	4	2027-01-02 14:33:43.570605+00
1	train/accuracy	6380	1	1035	4	2027-01-02 14:33:43.570605+00
1	train/lr	6380	0.001	1036	4	2027-01-02 14:33:43.570605+00
1	train/loss	6400	0.0025053870855560024	1037	4	2027-01-02 14:33:43.592736+00
1	train/accuracy	6400	1	1038	4	2027-01-02 14:33:43.592736+00
1	train/lr	6400	0.001	1039	4	2027-01-02 14:33:43.592736+00
1	train/loss	6420	0.00248140352758472	1040	4	2027-01-02 14:33:43.614209+00
1	train/accuracy	6420	1	1041	4	2027-01-02 14:33:43.614209+00
1	train/lr	6420	0.001	1042	4	2027-01-02 14:33:43.614209+00
1	train/loss	6440	0.002460216916350308	1043	4	2027-01-02 14:33:43.635084+00
1	train/accuracy	6440	1	1044	4	2027-01-02 14:33:43.635084+00
1	train/lr	6440	0.001	1045	4	2027-01-02 14:33:43.635084+00
1	train/loss	6460	0.0024369226226259046	1046	4	2027-01-02 14:33:43.657446+00
1	train/accuracy	6460	1	1047	4	2027-01-02 14:33:43.657446+00
1	train/lr	6460	0.001	1048	4	2027-01-02 14:33:43.657446+00
1	train/loss	6480	0.002414715858616841	1049	4	2027-01-02 14:33:43.679546+00
1	train/accuracy	6480	1	1050	4	2027-01-02 14:33:43.679546+00
1	train/lr	6480	0.001	1051	4	2027-01-02 14:33:43.679546+00
1	train/loss	6500	0.002392331654649555	1052	4	2027-01-02 14:33:43.699113+00
1	train/accuracy	6500	1	1053	4	2027-01-02 14:33:43.699113+00
1	train/lr	6500	0.001	1054	4	2027-01-02 14:33:43.699113+00
1	train/loss	6520	0.002369180802299918	1055	4	2027-01-02 14:33:43.723027+00
1	train/accuracy	6520	1	1056	4	2027-01-02 14:33:43.723027+00
1	train/lr	6520	0.001	1057	4	2027-01-02 14:33:43.723027+00
1	train/loss	6540	0.0023488431049642983	1058	4	2027-01-02 14:33:43.743737+00
1	train/accuracy	6540	1	1059	4	2027-01-02 14:33:43.743737+00
1	train/lr	6540	0.001	1060	4	2027-01-02 14:33:43.743737+00
1	train/loss	6560	0.0023283386297014265	1061	4	2027-01-02 14:33:43.769703+00
1	train/accuracy	6560	1	1062	4	2027-01-02 14:33:43.769703+00
1	train/lr	6560	0.001	1063	4	2027-01-02 14:33:43.769703+00
1	train/loss	6580	0.0023085144059370724	1064	4	2027-01-02 14:33:43.790208+00
1	train/accuracy	6580	1	1065	4	2027-01-02 14:33:43.790208+00
1	train/lr	6580	0.001	1066	4	2027-01-02 14:33:43.790208+00
1	train/loss	6600	0.0022879014532254834	1067	4	2027-01-02 14:33:43.810737+00
1	train/accuracy	6600	1	1068	4	2027-01-02 14:33:43.810737+00
1	train/lr	6600	0.001	1069	4	2027-01-02 14:33:43.810737+00
1	train/loss	6620	0.0022675846292357265	1070	4	2027-01-02 14:33:43.83256+00
1	train/accuracy	6620	1	1071	4	2027-01-02 14:33:43.83256+00
1	train/lr	6620	0.001	1072	4	2027-01-02 14:33:43.83256+00
1	train/loss	6640	0.002247190646861831	1073	4	2027-01-02 14:33:43.854343+00
1	train/accuracy	6640	1	1074	4	2027-01-02 14:33:43.854343+00
1	train/lr	6640	0.001	1075	4	2027-01-02 14:33:43.854343+00
1	train/loss	6660	0.002227117810115168	1076	4	2027-01-02 14:33:43.874068+00
1	train/accuracy	6660	1	1077	4	2027-01-02 14:33:43.874068+00
1	train/lr	6660	0.001	1078	4	2027-01-02 14:33:43.874068+00
1	train/loss	6680	0.0022072243123516643	1079	4	2027-01-02 14:33:43.898761+00
1	train/accuracy	6680	1	1080	4	2027-01-02 14:33:43.898761+00
1	train/lr	6680	0.001	1081	4	2027-01-02 14:33:43.898761+00
1	train/loss	6700	0.0021867145358654043	1082	4	2027-01-02 14:33:43.919795+00
1	train/accuracy	6700	1	1083	4	2027-01-02 14:33:43.919795+00
1	train/lr	6700	0.001	1084	4	2027-01-02 14:33:43.919795+00
1	train/loss	6720	0.002167458295180286	1085	4	2027-01-02 14:33:43.941928+00
1	train/accuracy	6720	1	1086	4	2027-01-02 14:33:43.941928+00
1	train/lr	6720	0.001	1087	4	2027-01-02 14:33:43.941928+00
1	train/loss	6740	0.002148380885537827	1088	4	2027-01-02 14:33:43.963162+00
1	train/accuracy	6740	1	1089	4	2027-01-02 14:33:43.963162+00
1	train/lr	6740	0.001	1090	4	2027-01-02 14:33:43.963162+00
1	train/loss	6760	0.002129413931028024	1091	4	2027-01-02 14:33:43.984412+00
1	train/accuracy	6760	1	1092	4	2027-01-02 14:33:43.984412+00
1	train/lr	6760	0.001	1093	4	2027-01-02 14:33:43.984412+00
1	train/loss	6780	0.002109679374887098	1094	4	2027-01-02 14:33:44.00545+00
1	train/accuracy	6780	1	1095	4	2027-01-02 14:33:44.00545+00
1	train/lr	6780	0.001	1096	4	2027-01-02 14:33:44.00545+00
1	train/loss	6800	0.002092124174531499	1097	4	2027-01-02 14:33:44.02598+00
1	train/accuracy	6800	1	1098	4	2027-01-02 14:33:44.02598+00
1	train/lr	6800	0.001	1099	4	2027-01-02 14:33:44.02598+00
1	train/loss	6820	0.002073287034117793	1100	4	2027-01-02 14:33:44.04593+00
1	train/accuracy	6820	1	1101	4	2027-01-02 14:33:44.04593+00
1	train/lr	6820	0.001	1102	4	2027-01-02 14:33:44.04593+00
1	train/loss	6840	0.0020547250295183746	1103	4	2027-01-02 14:33:44.067917+00
1	train/accuracy	6840	1	1104	4	2027-01-02 14:33:44.067917+00
1	train/lr	6840	0.001	1105	4	2027-01-02 14:33:44.067917+00
1	train/loss	6860	0.002035959194275878	1106	4	2027-01-02 14:33:44.088671+00
1	train/accuracy	6860	1	1107	4	2027-01-02 14:33:44.088671+00
1	train/lr	6860	0.001	1108	4	2027-01-02 14:33:44.088671+00
1	train/loss	6880	0.0020168349488026375	1109	4	2027-01-02 14:33:44.109458+00
1	train/accuracy	6880	1	1110	4	2027-01-02 14:33:44.109458+00
1	train/lr	6880	0.001	1111	4	2027-01-02 14:33:44.109458+00
1	train/loss	6900	0.001998428160338851	1112	4	2027-01-02 14:33:44.131452+00
1	train/accuracy	6900	1	1113	4	2027-01-02 14:33:44.131452+00
1	train/lr	6900	0.001	1114	4	2027-01-02 14:33:44.131452+00
1	train/loss	6920	0.0019809382545252054	1115	4	2027-01-02 14:33:44.152595+00
1	train/accuracy	6920	1	1116	4	2027-01-02 14:33:44.152595+00
1	train/lr	6920	0.001	1117	4	2027-01-02 14:33:44.152595+00
1	train/loss	6940	0.0019640375657881785	1118	4	2027-01-02 14:33:44.175258+00
1	train/accuracy	6940	1	1119	4	2027-01-02 14:33:44.175258+00
1	train/lr	6940	0.001	1120	4	2027-01-02 14:33:44.175258+00
1	train/loss	6960	0.0019469537215332526	1121	4	2027-01-02 14:33:44.196754+00
1	train/accuracy	6960	1	1122	4	2027-01-02 14:33:44.196754+00
1	train/lr	6960	0.001	1123	4	2027-01-02 14:33:44.196754+00
1	train/loss	6980	0.0019296929081925505	1124	4	2027-01-02 14:33:44.217556+00
1	train/accuracy	6980	1	1125	4	2027-01-02 14:33:44.217556+00
1	train/lr	6980	0.001	1126	4	2027-01-02 14:33:44.217556+00
1	train/loss	7000	0.001912371410612281	1127	4	2027-01-02 14:33:44.244665+00
1	train/accuracy	7000	1	1128	4	2027-01-02 14:33:44.244665+00
1	train/lr	7000	0.001	1129	4	2027-01-02 14:33:44.244665+00
1	train/loss	7020	0.0018943784866801375	1130	4	2027-01-02 14:33:44.269701+00
1	train/accuracy	7020	1	1131	4	2027-01-02 14:33:44.269701+00
1	train/lr	7020	0.001	1132	4	2027-01-02 14:33:44.269701+00
1	train/loss	7040	0.0018774152684616983	1133	4	2027-01-02 14:33:44.293087+00
1	train/accuracy	7040	1	1134	4	2027-01-02 14:33:44.293087+00
1	train/lr	7040	0.001	1135	4	2027-01-02 14:33:44.293087+00
1	train/loss	7060	0.0018607587451304032	1136	4	2027-01-02 14:33:44.313712+00
1	train/accuracy	7060	1	1137	4	2027-01-02 14:33:44.313712+00
1	train/lr	7060	0.001	1138	4	2027-01-02 14:33:44.313712+00
1	train/loss	7080	0.001844168853839054	1139	4	2027-01-02 14:33:44.333775+00
1	train/accuracy	7080	1	1140	4	2027-01-02 14:33:44.333775+00
1	train/lr	7080	0.001	1141	4	2027-01-02 14:33:44.333775+00
1	train/loss	7100	0.0018281993559228155	1142	4	2027-01-02 14:33:44.357167+00
1	train/accuracy	7100	1	1143	4	2027-01-02 14:33:44.357167+00
1	train/lr	7100	0.001	1144	4	2027-01-02 14:33:44.357167+00
1	train/loss	7120	0.001811670293210301	1145	4	2027-01-02 14:33:44.379344+00
1	train/accuracy	7120	1	1146	4	2027-01-02 14:33:44.379344+00
1	train/lr	7120	0.001	1147	4	2027-01-02 14:33:44.379344+00
1	train/loss	7140	0.001795330912353018	1148	4	2027-01-02 14:33:44.402664+00
1	train/accuracy	7140	1	1149	4	2027-01-02 14:33:44.402664+00
1	train/lr	7140	0.001	1150	4	2027-01-02 14:33:44.402664+00
1	train/loss	7160	0.0017797125075122567	1151	4	2027-01-02 14:33:44.424627+00
1	train/accuracy	7160	1	1152	4	2027-01-02 14:33:44.424627+00
1	train/lr	7160	0.001	1153	4	2027-01-02 14:33:44.424627+00
1	train/loss	7180	0.001764353578953494	1154	4	2027-01-02 14:33:44.445249+00
1	train/accuracy	7180	1	1155	4	2027-01-02 14:33:44.445249+00
1	train/lr	7180	0.001	1156	4	2027-01-02 14:33:44.445249+00
1	train/loss	7200	0.0017474780209807716	1157	4	2027-01-02 14:33:44.470774+00
1	train/accuracy	7200	1	1158	4	2027-01-02 14:33:44.470774+00
1	train/lr	7200	0.001	1159	4	2027-01-02 14:33:44.470774+00
1	train/loss	7220	0.001731787770286492	1160	4	2027-01-02 14:33:44.49449+00
1	train/accuracy	7220	1	1161	4	2027-01-02 14:33:44.49449+00
1	train/lr	7220	0.001	1162	4	2027-01-02 14:33:44.49449+00
1	train/loss	7240	0.0017160663583372544	1163	4	2027-01-02 14:33:44.519831+00
1	train/accuracy	7240	1	1164	4	2027-01-02 14:33:44.519831+00
1	train/lr	7240	0.001	1165	4	2027-01-02 14:33:44.519831+00
1	train/loss	7260	0.0017010691143868088	1166	4	2027-01-02 14:33:44.540551+00
1	train/accuracy	7260	1	1167	4	2027-01-02 14:33:44.540551+00
1	train/lr	7260	0.001	1168	4	2027-01-02 14:33:44.540551+00
1	train/loss	7280	0.0016867429849052977	1169	4	2027-01-02 14:33:44.563978+00
1	train/accuracy	7280	1	1170	4	2027-01-02 14:33:44.563978+00
1	train/lr	7280	0.001	1171	4	2027-01-02 14:33:44.563978+00
1	train/loss	7300	0.0016722939355925002	1172	4	2027-01-02 14:33:44.582405+00
1	train/accuracy	7300	1	1173	4	2027-01-02 14:33:44.582405+00
1	train/lr	7300	0.001	1174	4	2027-01-02 14:33:44.582405+00
1	train/loss	7320	0.0016567650266035737	1175	4	2027-01-02 14:33:44.601158+00
1	train/accuracy	7320	1	1176	4	2027-01-02 14:33:44.601158+00
1	train/lr	7320	0.001	1177	4	2027-01-02 14:33:44.601158+00
1	train/loss	7340	0.0016414320298527192	1178	4	2027-01-02 14:33:44.62197+00
1	train/accuracy	7340	1	1179	4	2027-01-02 14:33:44.62197+00
1	train/lr	7340	0.001	1180	4	2027-01-02 14:33:44.62197+00
1	train/loss	7360	0.0016283064931583893	1181	4	2027-01-02 14:33:44.642544+00
1	train/accuracy	7360	1	1182	4	2027-01-02 14:33:44.642544+00
1	train/lr	7360	0.001	1183	4	2027-01-02 14:33:44.642544+00
1	train/loss	7380	0.001614372756857601	1184	4	2027-01-02 14:33:44.659558+00
1	train/accuracy	7380	1	1185	4	2027-01-02 14:33:44.659558+00
1	train/lr	7380	0.001	1186	4	2027-01-02 14:33:44.659558+00
1	train/loss	7400	0.0015997363766104714	1187	4	2027-01-02 14:33:44.676322+00
1	train/accuracy	7400	1	1188	4	2027-01-02 14:33:44.676322+00
1	train/lr	7400	0.001	1189	4	2027-01-02 14:33:44.676322+00
1	train/loss	7420	0.0015856602015422115	1190	4	2027-01-02 14:33:44.693379+00
1	train/accuracy	7420	1	1191	4	2027-01-02 14:33:44.693379+00
1	train/lr	7420	0.001	1192	4	2027-01-02 14:33:44.693379+00
1	train/loss	7440	0.0015716192824215428	1193	4	2027-01-02 14:33:44.710512+00
1	train/accuracy	7440	1	1194	4	2027-01-02 14:33:44.710512+00
1	train/lr	7440	0.001	1195	4	2027-01-02 14:33:44.710512+00
1	train/loss	7460	0.00155795655056765	1196	4	2027-01-02 14:33:44.727346+00
1	train/accuracy	7460	1	1197	4	2027-01-02 14:33:44.727346+00
1	train/lr	7460	0.001	1198	4	2027-01-02 14:33:44.727346+00
1	train/loss	7480	0.0015431833034617248	1199	4	2027-01-02 14:33:44.744312+00
1	train/accuracy	7480	1	1200	4	2027-01-02 14:33:44.744312+00
1	train/lr	7480	0.001	1201	4	2027-01-02 14:33:44.744312+00
1	train/loss	7500	0.0015289983320808213	1202	4	2027-01-02 14:33:44.768245+00
1	train/accuracy	7500	1	1203	4	2027-01-02 14:33:44.768245+00
1	train/lr	7500	0.001	1204	4	2027-01-02 14:33:44.768245+00
1	train/loss	7520	0.001514401302965534	1205	4	2027-01-02 14:33:44.790377+00
1	train/accuracy	7520	1	1206	4	2027-01-02 14:33:44.790377+00
1	train/lr	7520	0.001	1207	4	2027-01-02 14:33:44.790377+00
1	train/loss	7540	0.0015006298128502898	1208	4	2027-01-02 14:33:44.811626+00
1	train/accuracy	7540	1	1209	4	2027-01-02 14:33:44.811626+00
1	train/lr	7540	0.001	1210	4	2027-01-02 14:33:44.811626+00
1	train/loss	7560	0.0014875322154399033	1211	4	2027-01-02 14:33:44.836751+00
1	train/accuracy	7560	1	1212	4	2027-01-02 14:33:44.836751+00
1	train/lr	7560	0.001	1213	4	2027-01-02 14:33:44.836751+00
1	train/loss	7580	0.0014744133445059855	1214	4	2027-01-02 14:33:44.856342+00
1	train/accuracy	7580	1	1215	4	2027-01-02 14:33:44.856342+00
1	train/lr	7580	0.001	1216	4	2027-01-02 14:33:44.856342+00
1	train/loss	7600	0.001461529899274496	1217	4	2027-01-02 14:33:44.878664+00
1	train/accuracy	7600	1	1218	4	2027-01-02 14:33:44.878664+00
1	train/lr	7600	0.001	1219	4	2027-01-02 14:33:44.878664+00
1	train/loss	7620	0.0014485852081781707	1220	4	2027-01-02 14:33:44.899377+00
1	train/accuracy	7620	1	1221	4	2027-01-02 14:33:44.899377+00
1	train/lr	7620	0.001	1222	4	2027-01-02 14:33:44.899377+00
1	train/loss	7640	0.0014361581488628872	1223	4	2027-01-02 14:33:44.920071+00
1	train/accuracy	7640	1	1224	4	2027-01-02 14:33:44.920071+00
1	train/lr	7640	0.001	1225	4	2027-01-02 14:33:44.920071+00
1	train/loss	7660	0.0014229950957579186	1226	4	2027-01-02 14:33:44.941462+00
1	train/accuracy	7660	1	1227	4	2027-01-02 14:33:44.941462+00
1	train/lr	7660	0.001	1228	4	2027-01-02 14:33:44.941462+00
1	train/loss	7680	0.0014087680073980417	1229	4	2027-01-02 14:33:44.962682+00
1	train/accuracy	7680	1	1230	4	2027-01-02 14:33:44.962682+00
1	train/lr	7680	0.001	1231	4	2027-01-02 14:33:44.962682+00
1	train/loss	7700	0.0013965487781919168	1232	4	2027-01-02 14:33:44.983173+00
1	train/accuracy	7700	1	1233	4	2027-01-02 14:33:44.983173+00
1	train/lr	7700	0.001	1234	4	2027-01-02 14:33:44.983173+00
1	train/loss	7720	0.0013841950692310362	1235	4	2027-01-02 14:33:45.004404+00
1	train/accuracy	7720	1	1236	4	2027-01-02 14:33:45.004404+00
1	train/lr	7720	0.001	1237	4	2027-01-02 14:33:45.004404+00
1	train/loss	7740	0.001372681727819302	1238	4	2027-01-02 14:33:45.026153+00
1	train/accuracy	7740	1	1239	4	2027-01-02 14:33:45.026153+00
1	train/lr	7740	0.001	1240	4	2027-01-02 14:33:45.026153+00
1	train/loss	7760	0.0013613649443377162	1241	4	2027-01-02 14:33:45.050477+00
1	train/accuracy	7760	1	1242	4	2027-01-02 14:33:45.050477+00
1	train/lr	7760	0.001	1243	4	2027-01-02 14:33:45.050477+00
1	train/loss	7780	0.0013502609975615553	1244	4	2027-01-02 14:33:45.071664+00
1	train/accuracy	7780	1	1245	4	2027-01-02 14:33:45.071664+00
1	train/lr	7780	0.001	1246	4	2027-01-02 14:33:45.071664+00
1	train/loss	7800	0.0013392211612144082	1247	4	2027-01-02 14:33:45.093951+00
1	train/accuracy	7800	1	1248	4	2027-01-02 14:33:45.093951+00
1	train/lr	7800	0.001	1249	4	2027-01-02 14:33:45.093951+00
1	train/loss	7820	0.0013282132702541374	1250	4	2027-01-02 14:33:45.115239+00
1	train/accuracy	7820	1	1251	4	2027-01-02 14:33:45.115239+00
1	train/lr	7820	0.001	1252	4	2027-01-02 14:33:45.115239+00
1	train/loss	7840	0.0013168313491553057	1253	4	2027-01-02 14:33:45.136958+00
1	train/accuracy	7840	1	1254	4	2027-01-02 14:33:45.136958+00
1	train/lr	7840	0.001	1255	4	2027-01-02 14:33:45.136958+00
1	train/loss	7860	0.001305315300202425	1256	4	2027-01-02 14:33:45.163814+00
1	train/accuracy	7860	1	1257	4	2027-01-02 14:33:45.163814+00
1	train/lr	7860	0.001	1258	4	2027-01-02 14:33:45.163814+00
1	train/loss	7880	0.0012933254409880327	1259	4	2027-01-02 14:33:45.185871+00
1	train/accuracy	7880	1	1260	4	2027-01-02 14:33:45.185871+00
1	train/lr	7880	0.001	1261	4	2027-01-02 14:33:45.185871+00
1	train/loss	7900	0.0012817018365682531	1262	4	2027-01-02 14:33:45.21007+00
1	train/accuracy	7900	1	1263	4	2027-01-02 14:33:45.21007+00
1	train/lr	7900	0.001	1264	4	2027-01-02 14:33:45.21007+00
1	train/loss	7920	0.001270653595506824	1265	4	2027-01-02 14:33:45.232292+00
1	train/accuracy	7920	1	1266	4	2027-01-02 14:33:45.232292+00
1	train/lr	7920	0.001	1267	4	2027-01-02 14:33:45.232292+00
1	train/loss	7940	0.00126045317183771	1268	4	2027-01-02 14:33:45.253726+00
1	train/accuracy	7940	1	1269	4	2027-01-02 14:33:45.253726+00
1	train/lr	7940	0.001	1270	4	2027-01-02 14:33:45.253726+00
1	train/loss	7960	0.0012501433400855702	1271	4	2027-01-02 14:33:45.278905+00
1	train/accuracy	7960	1	1272	4	2027-01-02 14:33:45.278905+00
1	train/lr	7960	0.001	1273	4	2027-01-02 14:33:45.278905+00
1	train/loss	7980	0.001239594979336756	1274	4	2027-01-02 14:33:45.30135+00
1	train/accuracy	7980	1	1275	4	2027-01-02 14:33:45.30135+00
1	train/lr	7980	0.001	1276	4	2027-01-02 14:33:45.30135+00
1	train/loss	8000	0.0012289832482418057	1277	4	2027-01-02 14:33:45.326191+00
1	train/accuracy	8000	1	1278	4	2027-01-02 14:33:45.326191+00
1	train/lr	8000	0.001	1279	4	2027-01-02 14:33:45.326191+00
1	train/loss	8020	0.0012179620690231615	1280	4	2027-01-02 14:33:45.351653+00
1	train/accuracy	8020	1	1281	4	2027-01-02 14:33:45.351653+00
1	train/lr	8020	0.001	1282	4	2027-01-02 14:33:45.351653+00
1	train/loss	8040	0.001207024957152867	1283	4	2027-01-02 14:33:45.376085+00
1	train/accuracy	8040	1	1284	4	2027-01-02 14:33:45.376085+00
1	train/lr	8040	0.001	1285	4	2027-01-02 14:33:45.376085+00
1	train/loss	8060	0.0011963984805923836	1286	4	2027-01-02 14:33:45.396734+00
1	train/accuracy	8060	1	1287	4	2027-01-02 14:33:45.396734+00
1	train/lr	8060	0.001	1288	4	2027-01-02 14:33:45.396734+00
1	train/loss	8080	0.0011862618632369197	1289	4	2027-01-02 14:33:45.417914+00
1	train/accuracy	8080	1	1290	4	2027-01-02 14:33:45.417914+00
1	train/lr	8080	0.001	1291	4	2027-01-02 14:33:45.417914+00
1	train/loss	8100	0.001175778812417726	1292	4	2027-01-02 14:33:45.441095+00
1	train/accuracy	8100	1	1293	4	2027-01-02 14:33:45.441095+00
1	train/lr	8100	0.001	1294	4	2027-01-02 14:33:45.441095+00
1	train/loss	8120	0.0011660053433671066	1295	4	2027-01-02 14:33:45.462873+00
1	train/accuracy	8120	1	1296	4	2027-01-02 14:33:45.462873+00
1	train/lr	8120	0.001	1297	4	2027-01-02 14:33:45.462873+00
1	train/loss	8140	0.0011561306875739468	1298	4	2027-01-02 14:33:45.48587+00
1	train/accuracy	8140	1	1299	4	2027-01-02 14:33:45.48587+00
1	train/lr	8140	0.001	1300	4	2027-01-02 14:33:45.48587+00
1	train/loss	8160	0.0011470398514231075	1301	4	2027-01-02 14:33:45.508941+00
1	train/accuracy	8160	1	1302	4	2027-01-02 14:33:45.508941+00
1	train/lr	8160	0.001	1303	4	2027-01-02 14:33:45.508941+00
1	train/loss	8180	0.001137482934781646	1304	4	2027-01-02 14:33:45.529479+00
1	train/accuracy	8180	1	1305	4	2027-01-02 14:33:45.529479+00
1	train/lr	8180	0.001	1306	4	2027-01-02 14:33:45.529479+00
1	train/loss	8200	0.0011281173766120275	1307	4	2027-01-02 14:33:45.552817+00
1	train/accuracy	8200	1	1308	4	2027-01-02 14:33:45.552817+00
1	train/lr	8200	0.001	1309	4	2027-01-02 14:33:45.552817+00
1	train/loss	8220	0.0011186013117195045	1310	4	2027-01-02 14:33:45.573705+00
1	train/accuracy	8220	1	1311	4	2027-01-02 14:33:45.573705+00
1	train/lr	8220	0.001	1312	4	2027-01-02 14:33:45.573705+00
1	train/loss	8240	0.001108254353705372	1313	4	2027-01-02 14:33:45.597071+00
1	train/accuracy	8240	1	1314	4	2027-01-02 14:33:45.597071+00
1	train/lr	8240	0.001	1315	4	2027-01-02 14:33:45.597071+00
1	train/loss	8260	0.0010984940517291023	1316	4	2027-01-02 14:33:45.617828+00
1	train/accuracy	8260	1	1317	4	2027-01-02 14:33:45.617828+00
1	train/lr	8260	0.001	1318	4	2027-01-02 14:33:45.617828+00
1	train/loss	8280	0.0010889948375611188	1319	4	2027-01-02 14:33:45.638847+00
1	train/accuracy	8280	1	1320	4	2027-01-02 14:33:45.638847+00
1	train/lr	8280	0.001	1321	4	2027-01-02 14:33:45.638847+00
1	train/loss	8300	0.00108002990915289	1322	4	2027-01-02 14:33:45.66075+00
1	train/accuracy	8300	1	1323	4	2027-01-02 14:33:45.66075+00
1	train/lr	8300	0.001	1324	4	2027-01-02 14:33:45.66075+00
1	train/loss	8320	0.0010711047601747654	1325	4	2027-01-02 14:33:45.682372+00
1	train/accuracy	8320	1	1326	4	2027-01-02 14:33:45.682372+00
1	train/lr	8320	0.001	1327	4	2027-01-02 14:33:45.682372+00
1	train/loss	8340	0.0010623544165699404	1328	4	2027-01-02 14:33:45.704904+00
1	train/accuracy	8340	1	1329	4	2027-01-02 14:33:45.704904+00
1	train/lr	8340	0.001	1330	4	2027-01-02 14:33:45.704904+00
1	train/loss	8360	0.001053895415876665	1331	4	2027-01-02 14:33:45.726737+00
1	train/accuracy	8360	1	1332	4	2027-01-02 14:33:45.726737+00
1	train/lr	8360	0.001	1333	4	2027-01-02 14:33:45.726737+00
1	train/loss	8380	0.0010451486608921237	1334	4	2027-01-02 14:33:45.74777+00
1	train/accuracy	8380	1	1335	4	2027-01-02 14:33:45.74777+00
1	train/lr	8380	0.001	1336	4	2027-01-02 14:33:45.74777+00
1	train/loss	8400	0.001036510463981776	1337	4	2027-01-02 14:33:45.768827+00
1	train/accuracy	8400	1	1338	4	2027-01-02 14:33:45.768827+00
1	train/lr	8400	0.001	1339	4	2027-01-02 14:33:45.768827+00
1	train/loss	8420	0.0010275406065055584	1340	4	2027-01-02 14:33:45.788322+00
1	train/accuracy	8420	1	1341	4	2027-01-02 14:33:45.788322+00
1	train/lr	8420	0.001	1342	4	2027-01-02 14:33:45.788322+00
1	train/loss	8440	0.0010182620652493504	1343	4	2027-01-02 14:33:45.809874+00
1	train/accuracy	8440	1	1344	4	2027-01-02 14:33:45.809874+00
1	train/lr	8440	0.001	1345	4	2027-01-02 14:33:45.809874+00
1	train/loss	8460	0.0010093109444455509	1346	4	2027-01-02 14:33:45.832282+00
1	train/accuracy	8460	1	1347	4	2027-01-02 14:33:45.832282+00
1	train/lr	8460	0.001	1348	4	2027-01-02 14:33:45.832282+00
1	train/loss	8480	0.000999851611571078	1349	4	2027-01-02 14:33:45.853409+00
1	train/accuracy	8480	1	1350	4	2027-01-02 14:33:45.853409+00
1	train/lr	8480	0.001	1351	4	2027-01-02 14:33:45.853409+00
1	train/loss	8500	0.0009906304996449664	1352	4	2027-01-02 14:33:45.875246+00
1	train/accuracy	8500	1	1353	4	2027-01-02 14:33:45.875246+00
1	train/lr	8500	0.001	1354	4	2027-01-02 14:33:45.875246+00
1	train/loss	8520	0.0009821620834692432	1355	4	2027-01-02 14:33:45.895248+00
1	train/accuracy	8520	1	1356	4	2027-01-02 14:33:45.895248+00
1	train/lr	8520	0.001	1357	4	2027-01-02 14:33:45.895248+00
1	train/loss	8540	0.0009739299406450103	1358	4	2027-01-02 14:33:45.915726+00
1	train/accuracy	8540	1	1359	4	2027-01-02 14:33:45.915726+00
1	train/lr	8540	0.001	1360	4	2027-01-02 14:33:45.915726+00
1	train/loss	8560	0.0009655185635032516	1361	4	2027-01-02 14:33:45.941068+00
1	train/accuracy	8560	1	1362	4	2027-01-02 14:33:45.941068+00
1	train/lr	8560	0.001	1363	4	2027-01-02 14:33:45.941068+00
1	train/loss	8580	0.0009566820974361837	1364	4	2027-01-02 14:33:45.961534+00
1	train/accuracy	8580	1	1365	4	2027-01-02 14:33:45.961534+00
1	train/lr	8580	0.001	1366	4	2027-01-02 14:33:45.961534+00
1	train/loss	8600	0.0009478285143346953	1367	4	2027-01-02 14:33:45.983741+00
1	train/accuracy	8600	1	1368	4	2027-01-02 14:33:45.983741+00
1	train/lr	8600	0.001	1369	4	2027-01-02 14:33:45.983741+00
1	train/loss	8620	0.0009401591518867094	1370	4	2027-01-02 14:33:46.004796+00
1	train/accuracy	8620	1	1371	4	2027-01-02 14:33:46.004796+00
1	train/lr	8620	0.001	1372	4	2027-01-02 14:33:46.004796+00
1	train/loss	8640	0.0009317909568159627	1373	4	2027-01-02 14:33:46.025201+00
1	train/accuracy	8640	1	1374	4	2027-01-02 14:33:46.025201+00
1	train/lr	8640	0.001	1375	4	2027-01-02 14:33:46.025201+00
1	train/loss	8660	0.0009238988477591192	1376	4	2027-01-02 14:33:46.04788+00
1	train/accuracy	8660	1	1377	4	2027-01-02 14:33:46.04788+00
1	train/lr	8660	0.001	1378	4	2027-01-02 14:33:46.04788+00
1	train/loss	8680	0.0009155730176890093	1379	4	2027-01-02 14:33:46.069405+00
1	train/accuracy	8680	1	1380	4	2027-01-02 14:33:46.069405+00
1	train/lr	8680	0.001	1381	4	2027-01-02 14:33:46.069405+00
1	train/loss	8700	0.0009072553833952092	1382	4	2027-01-02 14:33:46.09272+00
1	train/accuracy	8700	1	1383	4	2027-01-02 14:33:46.09272+00
1	train/lr	8700	0.001	1384	4	2027-01-02 14:33:46.09272+00
1	train/loss	8720	0.0008995389710164729	1385	4	2027-01-02 14:33:46.113329+00
1	train/accuracy	8720	1	1386	4	2027-01-02 14:33:46.113329+00
1	train/lr	8720	0.001	1387	4	2027-01-02 14:33:46.113329+00
1	train/loss	8740	0.000891904991058746	1388	4	2027-01-02 14:33:46.134215+00
1	train/accuracy	8740	1	1389	4	2027-01-02 14:33:46.134215+00
1	train/lr	8740	0.001	1390	4	2027-01-02 14:33:46.134215+00
1	train/loss	8760	0.000884187860719976	1391	4	2027-01-02 14:33:46.157404+00
1	train/accuracy	8760	1	1392	4	2027-01-02 14:33:46.157404+00
1	train/lr	8760	0.001	1393	4	2027-01-02 14:33:46.157404+00
1	train/loss	8780	0.0008764578137866134	1394	4	2027-01-02 14:33:46.178189+00
1	train/accuracy	8780	1	1395	4	2027-01-02 14:33:46.178189+00
1	train/lr	8780	0.001	1396	4	2027-01-02 14:33:46.178189+00
1	train/loss	8800	0.0008693110697562146	1397	4	2027-01-02 14:33:46.199949+00
1	train/accuracy	8800	1	1398	4	2027-01-02 14:33:46.199949+00
1	train/lr	8800	0.001	1399	4	2027-01-02 14:33:46.199949+00
1	train/loss	8820	0.0008623601837875007	1400	4	2027-01-02 14:33:46.222336+00
1	train/accuracy	8820	1	1401	4	2027-01-02 14:33:46.222336+00
1	train/lr	8820	0.001	1402	4	2027-01-02 14:33:46.222336+00
1	train/loss	8840	0.0008547915602173669	1403	4	2027-01-02 14:33:46.242977+00
1	train/accuracy	8840	1	1404	4	2027-01-02 14:33:46.242977+00
1	train/lr	8840	0.001	1405	4	2027-01-02 14:33:46.242977+00
1	train/loss	8860	0.0008473259240909593	1406	4	2027-01-02 14:33:46.267899+00
1	train/accuracy	8860	1	1407	4	2027-01-02 14:33:46.267899+00
1	train/lr	8860	0.001	1408	4	2027-01-02 14:33:46.267899+00
1	train/loss	8880	0.0008398063837867576	1409	4	2027-01-02 14:33:46.289734+00
1	train/accuracy	8880	1	1410	4	2027-01-02 14:33:46.289734+00
1	train/lr	8880	0.001	1411	4	2027-01-02 14:33:46.289734+00
1	train/loss	8900	0.0008326064764971945	1412	4	2027-01-02 14:33:46.310036+00
1	train/accuracy	8900	1	1413	4	2027-01-02 14:33:46.310036+00
1	train/lr	8900	0.001	1414	4	2027-01-02 14:33:46.310036+00
1	train/loss	8920	0.000825164582607072	1415	4	2027-01-02 14:33:46.335057+00
1	train/accuracy	8920	1	1416	4	2027-01-02 14:33:46.335057+00
1	train/lr	8920	0.001	1417	4	2027-01-02 14:33:46.335057+00
1	train/loss	8940	0.0008182923197514232	1418	4	2027-01-02 14:33:46.355623+00
1	train/accuracy	8940	1	1419	4	2027-01-02 14:33:46.355623+00
1	train/lr	8940	0.001	1420	4	2027-01-02 14:33:46.355623+00
1	train/loss	8960	0.0008116196040154555	1421	4	2027-01-02 14:33:46.379816+00
1	train/accuracy	8960	1	1422	4	2027-01-02 14:33:46.379816+00
1	train/lr	8960	0.001	1423	4	2027-01-02 14:33:46.379816+00
1	train/loss	8980	0.0008051581071167429	1424	4	2027-01-02 14:33:46.401534+00
1	train/accuracy	8980	1	1425	4	2027-01-02 14:33:46.401534+00
1	train/lr	8980	0.001	1426	4	2027-01-02 14:33:46.401534+00
1	train/loss	9000	0.0007986179280615525	1427	4	2027-01-02 14:33:46.422238+00
1	train/accuracy	9000	1	1428	4	2027-01-02 14:33:46.422238+00
1	train/lr	9000	0.001	1429	4	2027-01-02 14:33:46.422238+00
1	train/loss	9020	0.0007921239681014118	1430	4	2027-01-02 14:33:46.44304+00
1	train/accuracy	9020	1	1431	4	2027-01-02 14:33:46.44304+00
1	train/lr	9020	0.001	1432	4	2027-01-02 14:33:46.44304+00
1	train/loss	9040	0.0007853547837372831	1433	4	2027-01-02 14:33:46.46385+00
1	train/accuracy	9040	1	1434	4	2027-01-02 14:33:46.46385+00
1	train/lr	9040	0.001	1435	4	2027-01-02 14:33:46.46385+00
1	train/loss	9060	0.0007784712794287967	1436	4	2027-01-02 14:33:46.487379+00
1	train/accuracy	9060	1	1437	4	2027-01-02 14:33:46.487379+00
1	train/lr	9060	0.001	1438	4	2027-01-02 14:33:46.487379+00
1	train/loss	9080	0.0007717865224745961	1439	4	2027-01-02 14:33:46.509985+00
1	train/accuracy	9080	1	1440	4	2027-01-02 14:33:46.509985+00
1	train/lr	9080	0.001	1441	4	2027-01-02 14:33:46.509985+00
1	train/loss	9100	0.0007651659541167917	1442	4	2027-01-02 14:33:46.554131+00
1	train/accuracy	9100	1	1443	4	2027-01-02 14:33:46.554131+00
1	train/lr	9100	0.001	1444	4	2027-01-02 14:33:46.554131+00
1	test/loss	129	0.5734245896339416	3062	7	2027-01-02 14:34:04.636559+00
1	test/accuracy	129	0.65	3063	7	2027-01-02 14:34:04.636559+00
1	test/samples	129	40	3064	7	2027-01-02 14:34:04.636559+00
1	test/precision_macro	129	0.7941176470588236	3065	7	2027-01-02 14:34:04.636559+00
1	test/recall_macro	129	0.65	3066	7	2027-01-02 14:34:04.636559+00
1	test/f1_macro	129	0.6011396011396011	3067	7	2027-01-02 14:34:04.636559+00
1	train/loss	9120	0.0007591636699913038	1445	4	2027-01-02 14:33:46.57262+00
1	train/accuracy	9120	1	1446	4	2027-01-02 14:33:46.57262+00
1	train/lr	9120	0.001	1447	4	2027-01-02 14:33:46.57262+00
1	train/loss	9140	0.0007525730496716868	1448	4	2027-01-02 14:33:46.593086+00
1	train/accuracy	9140	1	1449	4	2027-01-02 14:33:46.593086+00
1	train/lr	9140	0.001	1450	4	2027-01-02 14:33:46.593086+00
1	train/loss	9160	0.0007459324077825766	1451	4	2027-01-02 14:33:46.610917+00
1	train/accuracy	9160	1	1452	4	2027-01-02 14:33:46.610917+00
1	train/lr	9160	0.001	1453	4	2027-01-02 14:33:46.610917+00
1	train/loss	9180	0.0007394293307525741	1454	4	2027-01-02 14:33:46.631431+00
1	train/accuracy	9180	1	1455	4	2027-01-02 14:33:46.631431+00
1	train/lr	9180	0.001	1456	4	2027-01-02 14:33:46.631431+00
1	train/loss	9200	0.0007331632068353183	1457	4	2027-01-02 14:33:46.656148+00
1	train/accuracy	9200	1	1458	4	2027-01-02 14:33:46.656148+00
1	train/lr	9200	0.001	1459	4	2027-01-02 14:33:46.656148+00
1	train/loss	9220	0.0007272484854921286	1460	4	2027-01-02 14:33:46.678874+00
1	train/accuracy	9220	1	1461	4	2027-01-02 14:33:46.678874+00
1	train/lr	9220	0.001	1462	4	2027-01-02 14:33:46.678874+00
1	train/loss	9240	0.0007212133700581821	1463	4	2027-01-02 14:33:46.702444+00
1	train/accuracy	9240	1	1464	4	2027-01-02 14:33:46.702444+00
1	train/lr	9240	0.001	1465	4	2027-01-02 14:33:46.702444+00
1	train/loss	9260	0.0007151259350566024	1466	4	2027-01-02 14:33:46.722787+00
1	train/accuracy	9260	1	1467	4	2027-01-02 14:33:46.722787+00
1	train/lr	9260	0.001	1468	4	2027-01-02 14:33:46.722787+00
1	train/loss	9280	0.0007088409202952863	1469	4	2027-01-02 14:33:46.74084+00
1	train/accuracy	9280	1	1470	4	2027-01-02 14:33:46.74084+00
1	train/lr	9280	0.001	1471	4	2027-01-02 14:33:46.74084+00
1	train/loss	9300	0.0007027149445953861	1472	4	2027-01-02 14:33:46.760225+00
1	train/accuracy	9300	1	1473	4	2027-01-02 14:33:46.760225+00
1	train/lr	9300	0.001	1474	4	2027-01-02 14:33:46.760225+00
1	train/loss	9320	0.0006965327099621661	1475	4	2027-01-02 14:33:46.785728+00
1	train/accuracy	9320	1	1476	4	2027-01-02 14:33:46.785728+00
1	train/lr	9320	0.001	1477	4	2027-01-02 14:33:46.785728+00
1	train/loss	9340	0.0006908921443666897	1478	4	2027-01-02 14:33:46.807104+00
1	train/accuracy	9340	1	1479	4	2027-01-02 14:33:46.807104+00
1	train/lr	9340	0.001	1480	4	2027-01-02 14:33:46.807104+00
1	train/loss	9360	0.0006852670910145232	1481	4	2027-01-02 14:33:46.836205+00
1	train/accuracy	9360	1	1482	4	2027-01-02 14:33:46.836205+00
1	train/lr	9360	0.001	1483	4	2027-01-02 14:33:46.836205+00
1	train/loss	9380	0.0006791411488921841	1484	4	2027-01-02 14:33:46.857731+00
1	train/accuracy	9380	1	1485	4	2027-01-02 14:33:46.857731+00
1	train/lr	9380	0.001	1486	4	2027-01-02 14:33:46.857731+00
1	train/loss	13060	0.00014482463222668376	2036	4	2027-01-02 14:33:50.967715+00
1	train/accuracy	13060	1	2037	4	2027-01-02 14:33:50.967715+00
1	train/lr	13060	0.001	2038	4	2027-01-02 14:33:50.967715+00
1	train/loss	13080	0.0001435776960939571	2039	4	2027-01-02 14:33:50.988485+00
1	train/accuracy	13080	1	2040	4	2027-01-02 14:33:50.988485+00
1	train/lr	13080	0.001	2041	4	2027-01-02 14:33:50.988485+00
1	train/loss	13100	0.00014234765895044138	2042	4	2027-01-02 14:33:51.009737+00
1	train/accuracy	13100	1	2043	4	2027-01-02 14:33:51.009737+00
1	train/lr	13100	0.001	2044	4	2027-01-02 14:33:51.009737+00
1	train/loss	13120	0.00014112239906918713	2045	4	2027-01-02 14:33:51.030617+00
1	train/accuracy	13120	1	2046	4	2027-01-02 14:33:51.030617+00
1	train/lr	13120	0.001	2047	4	2027-01-02 14:33:51.030617+00
1	train/loss	13140	0.00013991881739973514	2048	4	2027-01-02 14:33:51.052428+00
1	train/accuracy	13140	1	2049	4	2027-01-02 14:33:51.052428+00
1	train/lr	13140	0.001	2050	4	2027-01-02 14:33:51.052428+00
1	train/loss	13160	0.00013859147037618568	2051	4	2027-01-02 14:33:51.075321+00
1	train/accuracy	13160	1	2052	4	2027-01-02 14:33:51.075321+00
1	train/lr	13160	0.001	2053	4	2027-01-02 14:33:51.075321+00
1	train/loss	13180	0.00013742397250958625	2054	4	2027-01-02 14:33:51.096586+00
1	train/accuracy	13180	1	2055	4	2027-01-02 14:33:51.096586+00
1	train/lr	13180	0.001	2056	4	2027-01-02 14:33:51.096586+00
1	train/loss	13200	0.0001363078981371104	2057	4	2027-01-02 14:33:51.120284+00
1	train/accuracy	13200	1	2058	4	2027-01-02 14:33:51.120284+00
1	train/lr	13200	0.001	2059	4	2027-01-02 14:33:51.120284+00
1	train/loss	13220	0.000135149200584262	2060	4	2027-01-02 14:33:51.141128+00
1	train/accuracy	13220	1	2061	4	2027-01-02 14:33:51.141128+00
1	train/lr	13220	0.001	2062	4	2027-01-02 14:33:51.141128+00
1	train/loss	13240	0.000134046727072092	2063	4	2027-01-02 14:33:51.16104+00
1	train/accuracy	13240	1	2064	4	2027-01-02 14:33:51.16104+00
1	train/lr	13240	0.001	2065	4	2027-01-02 14:33:51.16104+00
1	train/loss	13260	0.0001330245724996014	2066	4	2027-01-02 14:33:51.185731+00
1	train/accuracy	13260	1	2067	4	2027-01-02 14:33:51.185731+00
1	train/lr	13260	0.001	2068	4	2027-01-02 14:33:51.185731+00
1	train/loss	13280	0.00013196545942387397	2069	4	2027-01-02 14:33:51.207198+00
1	train/accuracy	13280	1	2070	4	2027-01-02 14:33:51.207198+00
1	train/lr	13280	0.001	2071	4	2027-01-02 14:33:51.207198+00
1	train/loss	13300	0.0001308540879624677	2072	4	2027-01-02 14:33:51.231403+00
1	train/accuracy	13300	1	2073	4	2027-01-02 14:33:51.231403+00
1	train/lr	13300	0.001	2074	4	2027-01-02 14:33:51.231403+00
1	train/loss	13320	0.0001297266306615662	2075	4	2027-01-02 14:33:51.253373+00
1	train/accuracy	13320	1	2076	4	2027-01-02 14:33:51.253373+00
1	train/lr	13320	0.001	2077	4	2027-01-02 14:33:51.253373+00
1	train/loss	13340	0.0001286497827771421	2078	4	2027-01-02 14:33:51.274674+00
1	train/accuracy	13340	1	2079	4	2027-01-02 14:33:51.274674+00
1	train/lr	13340	0.001	2080	4	2027-01-02 14:33:51.274674+00
1	train/loss	13360	0.00012764682747188458	2081	4	2027-01-02 14:33:51.297938+00
1	train/accuracy	13360	1	2082	4	2027-01-02 14:33:51.297938+00
1	train/lr	13360	0.001	2083	4	2027-01-02 14:33:51.297938+00
1	train/loss	13380	0.00012663903434922513	2084	4	2027-01-02 14:33:51.318503+00
1	train/accuracy	13380	1	2085	4	2027-01-02 14:33:51.318503+00
1	train/lr	13380	0.001	2086	4	2027-01-02 14:33:51.318503+00
1	train/loss	13400	0.00012561114494560202	2087	4	2027-01-02 14:33:51.341461+00
1	train/lr	9880	0.001	1561	4	2027-01-02 14:33:47.418851+00
1	train/loss	9900	0.0005457562924306871	1562	4	2027-01-02 14:33:47.443194+00
1	train/accuracy	9900	1	1563	4	2027-01-02 14:33:47.443194+00
1	train/lr	9900	0.001	1564	4	2027-01-02 14:33:47.443194+00
1	train/loss	9920	0.0005409553786120267	1565	4	2027-01-02 14:33:47.4644+00
1	train/accuracy	9920	1	1566	4	2027-01-02 14:33:47.4644+00
1	train/lr	9920	0.001	1567	4	2027-01-02 14:33:47.4644+00
1	train/loss	9940	0.0005360735967032442	1568	4	2027-01-02 14:33:47.485647+00
1	train/accuracy	9940	1	1569	4	2027-01-02 14:33:47.485647+00
1	train/lr	9940	0.001	1570	4	2027-01-02 14:33:47.485647+00
1	train/loss	9960	0.0005315455589486708	1571	4	2027-01-02 14:33:47.509623+00
1	train/accuracy	9960	1	1572	4	2027-01-02 14:33:47.509623+00
1	train/lr	9960	0.001	1573	4	2027-01-02 14:33:47.509623+00
1	train/loss	9980	0.0005271871161214123	1574	4	2027-01-02 14:33:47.530215+00
1	train/accuracy	9980	1	1575	4	2027-01-02 14:33:47.530215+00
1	train/lr	9980	0.001	1576	4	2027-01-02 14:33:47.530215+00
1	train/loss	10000	0.0005229616016475955	1577	4	2027-01-02 14:33:47.554777+00
1	train/accuracy	10000	1	1578	4	2027-01-02 14:33:47.554777+00
1	train/lr	10000	0.001	1579	4	2027-01-02 14:33:47.554777+00
1	train/loss	10020	0.00051861610503496	1580	4	2027-01-02 14:33:47.575886+00
1	train/accuracy	10020	1	1581	4	2027-01-02 14:33:47.575886+00
1	train/lr	10020	0.001	1582	4	2027-01-02 14:33:47.575886+00
1	train/loss	10040	0.0005141067779215911	1583	4	2027-01-02 14:33:47.599262+00
1	train/accuracy	10040	1	1584	4	2027-01-02 14:33:47.599262+00
1	train/lr	10040	0.001	1585	4	2027-01-02 14:33:47.599262+00
1	train/loss	10060	0.0005097144854467793	1586	4	2027-01-02 14:33:47.622513+00
1	train/accuracy	10060	1	1587	4	2027-01-02 14:33:47.622513+00
1	train/lr	10060	0.001	1588	4	2027-01-02 14:33:47.622513+00
1	train/loss	10080	0.0005055028552207561	1589	4	2027-01-02 14:33:47.642954+00
1	train/accuracy	10080	1	1590	4	2027-01-02 14:33:47.642954+00
1	train/lr	10080	0.001	1591	4	2027-01-02 14:33:47.642954+00
1	train/loss	10100	0.0005013125746454289	1592	4	2027-01-02 14:33:47.666649+00
1	train/accuracy	10100	1	1593	4	2027-01-02 14:33:47.666649+00
1	train/lr	10100	0.001	1594	4	2027-01-02 14:33:47.666649+00
1	train/loss	10120	0.0004967964049363807	1595	4	2027-01-02 14:33:47.688274+00
1	train/accuracy	10120	1	1596	4	2027-01-02 14:33:47.688274+00
1	train/lr	10120	0.001	1597	4	2027-01-02 14:33:47.688274+00
1	train/loss	10140	0.0004924219701933907	1598	4	2027-01-02 14:33:47.709442+00
1	train/accuracy	10140	1	1599	4	2027-01-02 14:33:47.709442+00
1	train/lr	10140	0.001	1600	4	2027-01-02 14:33:47.709442+00
1	train/loss	10160	0.00048813190298116406	1601	4	2027-01-02 14:33:47.730751+00
1	train/accuracy	10160	1	1602	4	2027-01-02 14:33:47.730751+00
1	train/lr	10160	0.001	1603	4	2027-01-02 14:33:47.730751+00
1	train/loss	10180	0.00048402270582497493	1604	4	2027-01-02 14:33:47.750989+00
1	train/accuracy	10180	1	1605	4	2027-01-02 14:33:47.750989+00
1	train/lr	10180	0.001	1606	4	2027-01-02 14:33:47.750989+00
1	train/loss	10200	0.0004801527197864866	1607	4	2027-01-02 14:33:47.773176+00
1	train/accuracy	10200	1	1608	4	2027-01-02 14:33:47.773176+00
1	train/lr	10200	0.001	1609	4	2027-01-02 14:33:47.773176+00
1	train/loss	10220	0.00047623853591889	1610	4	2027-01-02 14:33:47.794006+00
1	train/accuracy	10220	1	1611	4	2027-01-02 14:33:47.794006+00
1	train/lr	10220	0.001	1612	4	2027-01-02 14:33:47.794006+00
1	train/loss	10240	0.0004720885785777559	1613	4	2027-01-02 14:33:47.815579+00
1	train/accuracy	10240	1	1614	4	2027-01-02 14:33:47.815579+00
1	train/lr	10240	0.001	1615	4	2027-01-02 14:33:47.815579+00
1	train/loss	10260	0.0004678146027111546	1616	4	2027-01-02 14:33:47.840853+00
1	train/accuracy	10260	1	1617	4	2027-01-02 14:33:47.840853+00
1	train/lr	10260	0.001	1618	4	2027-01-02 14:33:47.840853+00
1	train/loss	10280	0.000463930918330506	1619	4	2027-01-02 14:33:47.861936+00
1	train/accuracy	10280	1	1620	4	2027-01-02 14:33:47.861936+00
1	train/lr	10280	0.001	1621	4	2027-01-02 14:33:47.861936+00
1	train/loss	10300	0.0004601131424007346	1622	4	2027-01-02 14:33:47.88442+00
1	train/accuracy	10300	1	1623	4	2027-01-02 14:33:47.88442+00
1	train/lr	10300	0.001	1624	4	2027-01-02 14:33:47.88442+00
1	train/loss	10320	0.00045646858521846496	1625	4	2027-01-02 14:33:47.904682+00
1	train/accuracy	10320	1	1626	4	2027-01-02 14:33:47.904682+00
1	train/lr	10320	0.001	1627	4	2027-01-02 14:33:47.904682+00
1	train/loss	10340	0.0004525418778300534	1628	4	2027-01-02 14:33:47.924974+00
1	train/accuracy	10340	1	1629	4	2027-01-02 14:33:47.924974+00
1	train/lr	10340	0.001	1630	4	2027-01-02 14:33:47.924974+00
1	train/loss	10360	0.00044881610031282163	1631	4	2027-01-02 14:33:47.950112+00
1	train/accuracy	10360	1	1632	4	2027-01-02 14:33:47.950112+00
1	train/lr	10360	0.001	1633	4	2027-01-02 14:33:47.950112+00
1	train/loss	10380	0.0004451357192772628	1634	4	2027-01-02 14:33:47.971+00
1	train/accuracy	10380	1	1635	4	2027-01-02 14:33:47.971+00
1	train/lr	10380	0.001	1636	4	2027-01-02 14:33:47.971+00
1	train/loss	10400	0.00044142402846871945	1637	4	2027-01-02 14:33:47.993939+00
1	train/accuracy	10400	1	1638	4	2027-01-02 14:33:47.993939+00
1	train/lr	10400	0.001	1639	4	2027-01-02 14:33:47.993939+00
1	train/loss	10420	0.0004377120040108157	1640	4	2027-01-02 14:33:48.015289+00
1	train/accuracy	10420	1	1641	4	2027-01-02 14:33:48.015289+00
1	train/lr	10420	0.001	1642	4	2027-01-02 14:33:48.015289+00
1	train/loss	10440	0.00043390395357828065	1643	4	2027-01-02 14:33:48.036346+00
1	train/accuracy	10440	1	1644	4	2027-01-02 14:33:48.036346+00
1	train/lr	10440	0.001	1645	4	2027-01-02 14:33:48.036346+00
1	train/loss	10460	0.00043017074534184977	1646	4	2027-01-02 14:33:48.061666+00
1	train/accuracy	10460	1	1647	4	2027-01-02 14:33:48.061666+00
1	train/lr	10460	0.001	1648	4	2027-01-02 14:33:48.061666+00
1	train/loss	10480	0.00042654598370505927	1649	4	2027-01-02 14:33:48.083488+00
1	train/accuracy	10480	1	1650	4	2027-01-02 14:33:48.083488+00
1	train/lr	10480	0.001	1651	4	2027-01-02 14:33:48.083488+00
1	train/loss	10500	0.00042281318673230016	1652	4	2027-01-02 14:33:48.109182+00
1	train/accuracy	10500	1	1653	4	2027-01-02 14:33:48.109182+00
1	train/lr	10500	0.001	1654	4	2027-01-02 14:33:48.109182+00
1	train/loss	10520	0.0004192159645582079	1655	4	2027-01-02 14:33:48.130158+00
1	train/accuracy	10520	1	1656	4	2027-01-02 14:33:48.130158+00
1	train/lr	10520	0.001	1657	4	2027-01-02 14:33:48.130158+00
1	train/loss	10540	0.0004156442122670391	1658	4	2027-01-02 14:33:48.151651+00
1	train/accuracy	10540	1	1659	4	2027-01-02 14:33:48.151651+00
1	train/lr	10540	0.001	1660	4	2027-01-02 14:33:48.151651+00
1	train/loss	10560	0.00041223363655877327	1661	4	2027-01-02 14:33:48.174737+00
1	train/accuracy	10560	1	1662	4	2027-01-02 14:33:48.174737+00
1	train/lr	10560	0.001	1663	4	2027-01-02 14:33:48.174737+00
1	train/loss	10580	0.0004089139965553595	1664	4	2027-01-02 14:33:48.195536+00
1	train/accuracy	10580	1	1665	4	2027-01-02 14:33:48.195536+00
1	train/lr	10580	0.001	1666	4	2027-01-02 14:33:48.195536+00
1	train/loss	10600	0.00040575811126964745	1667	4	2027-01-02 14:33:48.22047+00
1	train/accuracy	10600	1	1668	4	2027-01-02 14:33:48.22047+00
1	train/lr	10600	0.001	1669	4	2027-01-02 14:33:48.22047+00
1	train/loss	10620	0.00040261722227335887	1670	4	2027-01-02 14:33:48.241867+00
1	train/accuracy	10620	1	1671	4	2027-01-02 14:33:48.241867+00
1	train/lr	10620	0.001	1672	4	2027-01-02 14:33:48.241867+00
1	train/loss	10640	0.0003994569424321526	1673	4	2027-01-02 14:33:48.26419+00
1	train/accuracy	10640	1	1674	4	2027-01-02 14:33:48.26419+00
1	train/lr	10640	0.001	1675	4	2027-01-02 14:33:48.26419+00
1	train/loss	10660	0.000396152649463565	1676	4	2027-01-02 14:33:48.286009+00
1	train/accuracy	10660	1	1677	4	2027-01-02 14:33:48.286009+00
1	train/lr	10660	0.001	1678	4	2027-01-02 14:33:48.286009+00
1	train/loss	10680	0.00039288338118510454	1679	4	2027-01-02 14:33:48.307655+00
1	train/accuracy	10680	1	1680	4	2027-01-02 14:33:48.307655+00
1	train/lr	10680	0.001	1681	4	2027-01-02 14:33:48.307655+00
1	train/loss	10700	0.00038972983425943265	1682	4	2027-01-02 14:33:48.330742+00
1	train/accuracy	10700	1	1683	4	2027-01-02 14:33:48.330742+00
1	train/lr	10700	0.001	1684	4	2027-01-02 14:33:48.330742+00
1	train/loss	10720	0.00038666806051116656	1685	4	2027-01-02 14:33:48.352569+00
1	train/accuracy	10720	1	1686	4	2027-01-02 14:33:48.352569+00
1	train/lr	10720	0.001	1687	4	2027-01-02 14:33:48.352569+00
1	train/loss	10740	0.0003833566824313665	1688	4	2027-01-02 14:33:48.375177+00
1	train/accuracy	10740	1	1689	4	2027-01-02 14:33:48.375177+00
1	train/lr	10740	0.001	1690	4	2027-01-02 14:33:48.375177+00
1	train/loss	10760	0.0003800802691502385	1691	4	2027-01-02 14:33:48.402984+00
1	train/accuracy	10760	1	1692	4	2027-01-02 14:33:48.402984+00
1	train/lr	10760	0.001	1693	4	2027-01-02 14:33:48.402984+00
1	train/loss	10780	0.0003770204275251426	1694	4	2027-01-02 14:33:48.423964+00
1	train/accuracy	10780	1	1695	4	2027-01-02 14:33:48.423964+00
1	train/lr	10780	0.001	1696	4	2027-01-02 14:33:48.423964+00
1	train/loss	10800	0.0003737069180322185	1697	4	2027-01-02 14:33:48.448312+00
1	train/accuracy	10800	1	1698	4	2027-01-02 14:33:48.448312+00
1	train/lr	10800	0.001	1699	4	2027-01-02 14:33:48.448312+00
1	train/loss	10820	0.0003704796346839332	1700	4	2027-01-02 14:33:48.468814+00
1	train/accuracy	10820	1	1701	4	2027-01-02 14:33:48.468814+00
1	train/lr	10820	0.001	1702	4	2027-01-02 14:33:48.468814+00
1	train/loss	10840	0.0003672713389548605	1703	4	2027-01-02 14:33:48.491689+00
1	train/accuracy	10840	1	1704	4	2027-01-02 14:33:48.491689+00
1	train/lr	10840	0.001	1705	4	2027-01-02 14:33:48.491689+00
1	train/loss	10860	0.0003640004262116555	1706	4	2027-01-02 14:33:48.515095+00
1	train/accuracy	10860	1	1707	4	2027-01-02 14:33:48.515095+00
1	train/lr	10860	0.001	1708	4	2027-01-02 14:33:48.515095+00
1	train/loss	10880	0.00036100542058340726	1709	4	2027-01-02 14:33:48.536647+00
1	train/accuracy	10880	1	1710	4	2027-01-02 14:33:48.536647+00
1	train/lr	10880	0.001	1711	4	2027-01-02 14:33:48.536647+00
1	train/loss	10900	0.00035790465955034124	1712	4	2027-01-02 14:33:48.561187+00
1	train/accuracy	10900	1	1713	4	2027-01-02 14:33:48.561187+00
1	train/lr	10900	0.001	1714	4	2027-01-02 14:33:48.561187+00
1	train/loss	10920	0.00035472130914697756	1715	4	2027-01-02 14:33:48.582878+00
1	train/accuracy	10920	1	1716	4	2027-01-02 14:33:48.582878+00
1	train/lr	10920	0.001	1717	4	2027-01-02 14:33:48.582878+00
1	train/loss	10940	0.00035175230223595045	1718	4	2027-01-02 14:33:48.604074+00
1	train/accuracy	10940	1	1719	4	2027-01-02 14:33:48.604074+00
1	train/lr	10940	0.001	1720	4	2027-01-02 14:33:48.604074+00
1	train/loss	10960	0.0003486350095389187	1721	4	2027-01-02 14:33:48.626473+00
1	train/accuracy	10960	1	1722	4	2027-01-02 14:33:48.626473+00
1	train/lr	10960	0.001	1723	4	2027-01-02 14:33:48.626473+00
1	train/loss	10980	0.00034549365864222636	1724	4	2027-01-02 14:33:48.647374+00
1	train/accuracy	10980	1	1725	4	2027-01-02 14:33:48.647374+00
1	train/lr	10980	0.001	1726	4	2027-01-02 14:33:48.647374+00
1	train/loss	11000	0.0003425729798215577	1727	4	2027-01-02 14:33:48.668661+00
1	train/accuracy	11000	1	1728	4	2027-01-02 14:33:48.668661+00
1	train/lr	11000	0.001	1729	4	2027-01-02 14:33:48.668661+00
1	train/loss	11020	0.0003396673700130172	1730	4	2027-01-02 14:33:48.689941+00
1	train/accuracy	11020	1	1731	4	2027-01-02 14:33:48.689941+00
1	train/lr	11020	0.001	1732	4	2027-01-02 14:33:48.689941+00
1	train/loss	11040	0.00033684572894639424	1733	4	2027-01-02 14:33:48.712929+00
1	train/accuracy	11040	1	1734	4	2027-01-02 14:33:48.712929+00
1	train/lr	11040	0.001	1735	4	2027-01-02 14:33:48.712929+00
1	train/loss	11060	0.0003338845518138024	1736	4	2027-01-02 14:33:48.733693+00
1	train/accuracy	11060	1	1737	4	2027-01-02 14:33:48.733693+00
1	train/lr	11060	0.001	1738	4	2027-01-02 14:33:48.733693+00
1	train/loss	11080	0.00033116192239626924	1739	4	2027-01-02 14:33:48.754768+00
1	train/accuracy	11080	1	1740	4	2027-01-02 14:33:48.754768+00
1	train/lr	11080	0.001	1741	4	2027-01-02 14:33:48.754768+00
1	train/loss	11100	0.00032835344152133347	1742	4	2027-01-02 14:33:48.77994+00
1	train/accuracy	11100	1	1743	4	2027-01-02 14:33:48.77994+00
1	train/lr	11100	0.001	1744	4	2027-01-02 14:33:48.77994+00
1	train/loss	11120	0.0003255600499623806	1745	4	2027-01-02 14:33:48.802084+00
1	train/accuracy	11120	1	1746	4	2027-01-02 14:33:48.802084+00
1	train/lr	11120	0.001	1747	4	2027-01-02 14:33:48.802084+00
1	train/loss	11140	0.00032286101203853095	1748	4	2027-01-02 14:33:48.822643+00
1	train/accuracy	11140	1	1749	4	2027-01-02 14:33:48.822643+00
1	train/lr	11140	0.001	1750	4	2027-01-02 14:33:48.822643+00
1	train/loss	11160	0.0003200673886444624	1751	4	2027-01-02 14:33:48.849471+00
1	train/accuracy	11160	1	1752	4	2027-01-02 14:33:48.849471+00
1	train/lr	11160	0.001	1753	4	2027-01-02 14:33:48.849471+00
1	train/loss	11180	0.0003174690290064531	1754	4	2027-01-02 14:33:48.8698+00
1	train/accuracy	11180	1	1755	4	2027-01-02 14:33:48.8698+00
1	train/lr	11180	0.001	1756	4	2027-01-02 14:33:48.8698+00
1	train/loss	11200	0.00031474561212628424	1757	4	2027-01-02 14:33:48.897456+00
1	train/accuracy	11200	1	1758	4	2027-01-02 14:33:48.897456+00
1	train/lr	11200	0.001	1759	4	2027-01-02 14:33:48.897456+00
1	train/loss	11220	0.0003120941558803237	1760	4	2027-01-02 14:33:48.918741+00
1	train/accuracy	11220	1	1761	4	2027-01-02 14:33:48.918741+00
1	train/lr	11220	0.001	1762	4	2027-01-02 14:33:48.918741+00
1	train/loss	11240	0.00030938011020004304	1763	4	2027-01-02 14:33:48.947965+00
1	train/accuracy	11240	1	1764	4	2027-01-02 14:33:48.947965+00
1	train/lr	11240	0.001	1765	4	2027-01-02 14:33:48.947965+00
1	train/loss	11260	0.0003067043824656237	1766	4	2027-01-02 14:33:48.968843+00
1	train/accuracy	11260	1	1767	4	2027-01-02 14:33:48.968843+00
1	train/lr	11260	0.001	1768	4	2027-01-02 14:33:48.968843+00
1	train/loss	11280	0.00030406942451500563	1769	4	2027-01-02 14:33:48.989563+00
1	train/accuracy	11280	1	1770	4	2027-01-02 14:33:48.989563+00
1	train/lr	11280	0.001	1771	4	2027-01-02 14:33:48.989563+00
1	train/loss	11300	0.00030159369526773917	1772	4	2027-01-02 14:33:49.012603+00
1	train/accuracy	11300	1	1773	4	2027-01-02 14:33:49.012603+00
1	train/lr	11300	0.001	1774	4	2027-01-02 14:33:49.012603+00
1	train/loss	11320	0.0002991074879163706	1775	4	2027-01-02 14:33:49.034004+00
1	train/accuracy	11320	1	1776	4	2027-01-02 14:33:49.034004+00
1	train/lr	11320	0.001	1777	4	2027-01-02 14:33:49.034004+00
1	train/loss	11340	0.0002966748543258291	1778	4	2027-01-02 14:33:49.057457+00
1	train/accuracy	11340	1	1779	4	2027-01-02 14:33:49.057457+00
1	train/lr	11340	0.001	1780	4	2027-01-02 14:33:49.057457+00
1	train/loss	11360	0.00029432546093507755	1781	4	2027-01-02 14:33:49.079428+00
1	train/accuracy	11360	1	1782	4	2027-01-02 14:33:49.079428+00
1	train/lr	11360	0.001	1783	4	2027-01-02 14:33:49.079428+00
1	train/loss	11380	0.0002919310697285943	1784	4	2027-01-02 14:33:49.100062+00
1	train/accuracy	11380	1	1785	4	2027-01-02 14:33:49.100062+00
1	train/lr	11380	0.001	1786	4	2027-01-02 14:33:49.100062+00
1	train/loss	11400	0.0002896968707490659	1787	4	2027-01-02 14:33:49.123634+00
1	train/accuracy	11400	1	1788	4	2027-01-02 14:33:49.123634+00
1	train/lr	11400	0.001	1789	4	2027-01-02 14:33:49.123634+00
1	train/loss	11420	0.0002872782156127623	1790	4	2027-01-02 14:33:49.143837+00
1	train/accuracy	11420	1	1791	4	2027-01-02 14:33:49.143837+00
1	train/lr	11420	0.001	1792	4	2027-01-02 14:33:49.143837+00
1	train/loss	11440	0.0002850142029421624	1793	4	2027-01-02 14:33:49.168479+00
1	train/accuracy	11440	1	1794	4	2027-01-02 14:33:49.168479+00
1	train/lr	11440	0.001	1795	4	2027-01-02 14:33:49.168479+00
1	train/loss	11460	0.00028242556651536223	1796	4	2027-01-02 14:33:49.189754+00
1	train/accuracy	11460	1	1797	4	2027-01-02 14:33:49.189754+00
1	train/lr	11460	0.001	1798	4	2027-01-02 14:33:49.189754+00
1	train/loss	11480	0.00028007395790277895	1799	4	2027-01-02 14:33:49.211478+00
1	train/accuracy	11480	1	1800	4	2027-01-02 14:33:49.211478+00
1	train/lr	11480	0.001	1801	4	2027-01-02 14:33:49.211478+00
1	train/loss	11500	0.0002777078782585434	1802	4	2027-01-02 14:33:49.236119+00
1	train/accuracy	11500	1	1803	4	2027-01-02 14:33:49.236119+00
1	train/lr	11500	0.001	1804	4	2027-01-02 14:33:49.236119+00
1	train/loss	11520	0.00027533768435524826	1805	4	2027-01-02 14:33:49.257871+00
1	train/accuracy	11520	1	1806	4	2027-01-02 14:33:49.257871+00
1	train/lr	11520	0.001	1807	4	2027-01-02 14:33:49.257871+00
1	train/loss	11540	0.0002729282004283222	1808	4	2027-01-02 14:33:49.280958+00
1	train/accuracy	11540	1	1809	4	2027-01-02 14:33:49.280958+00
1	train/lr	11540	0.001	1810	4	2027-01-02 14:33:49.280958+00
1	train/loss	11560	0.0002706651765874011	1811	4	2027-01-02 14:33:49.302155+00
1	train/accuracy	11560	1	1812	4	2027-01-02 14:33:49.302155+00
1	train/lr	11560	0.001	1813	4	2027-01-02 14:33:49.302155+00
1	train/loss	11580	0.0002682539649155129	1814	4	2027-01-02 14:33:49.322565+00
1	train/accuracy	11580	1	1815	4	2027-01-02 14:33:49.322565+00
1	train/lr	11580	0.001	1816	4	2027-01-02 14:33:49.322565+00
1	train/loss	11600	0.0002658504849441178	1817	4	2027-01-02 14:33:49.346229+00
1	train/accuracy	11600	1	1818	4	2027-01-02 14:33:49.346229+00
1	train/lr	11600	0.001	1819	4	2027-01-02 14:33:49.346229+00
1	train/loss	11620	0.000263729031745685	1820	4	2027-01-02 14:33:49.367374+00
1	train/accuracy	11620	1	1821	4	2027-01-02 14:33:49.367374+00
1	train/lr	11620	0.001	1822	4	2027-01-02 14:33:49.367374+00
1	train/loss	11640	0.0002615618322050904	1823	4	2027-01-02 14:33:49.391288+00
1	train/accuracy	11640	1	1824	4	2027-01-02 14:33:49.391288+00
1	train/lr	11640	0.001	1825	4	2027-01-02 14:33:49.391288+00
1	train/loss	11660	0.00025930802491308676	1826	4	2027-01-02 14:33:49.412485+00
1	train/accuracy	11660	1	1827	4	2027-01-02 14:33:49.412485+00
1	train/lr	11660	0.001	1828	4	2027-01-02 14:33:49.412485+00
1	train/loss	11680	0.0002569530538002672	1829	4	2027-01-02 14:33:49.433537+00
1	train/accuracy	11680	1	1830	4	2027-01-02 14:33:49.433537+00
1	train/lr	11680	0.001	1831	4	2027-01-02 14:33:49.433537+00
1	train/loss	11700	0.0002546741588466338	1832	4	2027-01-02 14:33:49.456525+00
1	train/accuracy	11700	1	1833	4	2027-01-02 14:33:49.456525+00
1	train/lr	11700	0.001	1834	4	2027-01-02 14:33:49.456525+00
1	train/loss	11720	0.00025234072680521767	1835	4	2027-01-02 14:33:49.475453+00
1	train/accuracy	11720	1	1836	4	2027-01-02 14:33:49.475453+00
1	train/lr	11720	0.001	1837	4	2027-01-02 14:33:49.475453+00
1	train/loss	11740	0.00025021402837877314	1838	4	2027-01-02 14:33:49.498663+00
1	train/accuracy	11740	1	1839	4	2027-01-02 14:33:49.498663+00
1	train/lr	11740	0.001	1840	4	2027-01-02 14:33:49.498663+00
1	train/loss	11760	0.0002482452142996064	1841	4	2027-01-02 14:33:49.520393+00
1	train/accuracy	11760	1	1842	4	2027-01-02 14:33:49.520393+00
1	train/lr	11760	0.001	1843	4	2027-01-02 14:33:49.520393+00
1	train/loss	11780	0.0002462947660402475	1844	4	2027-01-02 14:33:49.53943+00
1	train/accuracy	11780	1	1845	4	2027-01-02 14:33:49.53943+00
1	train/lr	11780	0.001	1846	4	2027-01-02 14:33:49.53943+00
1	train/loss	11800	0.0002443178262404438	1847	4	2027-01-02 14:33:49.559151+00
1	train/accuracy	11800	1	1848	4	2027-01-02 14:33:49.559151+00
1	train/lr	11800	0.001	1849	4	2027-01-02 14:33:49.559151+00
1	train/loss	11820	0.00024225902889402523	1850	4	2027-01-02 14:33:49.576485+00
1	train/accuracy	11820	1	1851	4	2027-01-02 14:33:49.576485+00
1	train/lr	11820	0.001	1852	4	2027-01-02 14:33:49.576485+00
1	train/loss	11840	0.00024044471651782137	1853	4	2027-01-02 14:33:49.597206+00
1	train/accuracy	11840	1	1854	4	2027-01-02 14:33:49.597206+00
1	train/lr	11840	0.001	1855	4	2027-01-02 14:33:49.597206+00
1	train/loss	11860	0.00023856221397132636	1856	4	2027-01-02 14:33:49.621233+00
1	train/accuracy	11860	1	1857	4	2027-01-02 14:33:49.621233+00
1	train/lr	11860	0.001	1858	4	2027-01-02 14:33:49.621233+00
1	train/loss	11880	0.0002365152396443001	1859	4	2027-01-02 14:33:49.64345+00
1	train/accuracy	11880	1	1860	4	2027-01-02 14:33:49.64345+00
1	train/lr	11880	0.001	1861	4	2027-01-02 14:33:49.64345+00
1	train/loss	11900	0.00023453072574468664	1862	4	2027-01-02 14:33:49.666749+00
1	train/accuracy	11900	1	1863	4	2027-01-02 14:33:49.666749+00
1	train/lr	11900	0.001	1864	4	2027-01-02 14:33:49.666749+00
1	train/loss	11920	0.0002324579579697063	1865	4	2027-01-02 14:33:49.688697+00
1	train/accuracy	11920	1	1866	4	2027-01-02 14:33:49.688697+00
1	train/lr	11920	0.001	1867	4	2027-01-02 14:33:49.688697+00
1	train/loss	11940	0.00023031458142606817	1868	4	2027-01-02 14:33:49.707916+00
1	train/accuracy	11940	1	1869	4	2027-01-02 14:33:49.707916+00
1	train/lr	11940	0.001	1870	4	2027-01-02 14:33:49.707916+00
1	train/loss	11960	0.00022838200159123909	1871	4	2027-01-02 14:33:49.733766+00
1	train/accuracy	11960	1	1872	4	2027-01-02 14:33:49.733766+00
1	train/lr	11960	0.001	1873	4	2027-01-02 14:33:49.733766+00
1	train/loss	11980	0.0002265777292868242	1874	4	2027-01-02 14:33:49.755123+00
1	train/accuracy	11980	1	1875	4	2027-01-02 14:33:49.755123+00
1	train/lr	11980	0.001	1876	4	2027-01-02 14:33:49.755123+00
1	train/loss	12000	0.00022480067233315108	1877	4	2027-01-02 14:33:49.776173+00
1	train/accuracy	12000	1	1878	4	2027-01-02 14:33:49.776173+00
1	train/lr	12000	0.001	1879	4	2027-01-02 14:33:49.776173+00
1	train/loss	12020	0.00022301395655803562	1880	4	2027-01-02 14:33:49.796496+00
1	train/accuracy	12020	1	1881	4	2027-01-02 14:33:49.796496+00
1	train/lr	12020	0.001	1882	4	2027-01-02 14:33:49.796496+00
1	train/loss	12040	0.00022113009963258928	1883	4	2027-01-02 14:33:49.818426+00
1	train/accuracy	12040	1	1884	4	2027-01-02 14:33:49.818426+00
1	train/lr	12040	0.001	1885	4	2027-01-02 14:33:49.818426+00
1	train/loss	12060	0.00021924778061352176	1886	4	2027-01-02 14:33:49.845559+00
1	train/accuracy	12060	1	1887	4	2027-01-02 14:33:49.845559+00
1	train/lr	12060	0.001	1888	4	2027-01-02 14:33:49.845559+00
1	train/loss	12080	0.00021741274598433528	1889	4	2027-01-02 14:33:49.867943+00
1	train/accuracy	12080	1	1890	4	2027-01-02 14:33:49.867943+00
1	train/lr	12080	0.001	1891	4	2027-01-02 14:33:49.867943+00
1	train/loss	12100	0.00021556723386557014	1892	4	2027-01-02 14:33:49.89091+00
1	train/accuracy	12100	1	1893	4	2027-01-02 14:33:49.89091+00
1	train/lr	12100	0.001	1894	4	2027-01-02 14:33:49.89091+00
1	train/loss	12120	0.0002136904057118266	1895	4	2027-01-02 14:33:49.912626+00
1	train/accuracy	12120	1	1896	4	2027-01-02 14:33:49.912626+00
1	train/lr	12120	0.001	1897	4	2027-01-02 14:33:49.912626+00
1	train/loss	12140	0.0002119635137574192	1898	4	2027-01-02 14:33:49.931973+00
1	train/accuracy	12140	1	1899	4	2027-01-02 14:33:49.931973+00
1	train/lr	12140	0.001	1900	4	2027-01-02 14:33:49.931973+00
1	train/loss	12160	0.00021017317928724238	1901	4	2027-01-02 14:33:49.956628+00
1	train/accuracy	12160	1	1902	4	2027-01-02 14:33:49.956628+00
1	train/lr	12160	0.001	1903	4	2027-01-02 14:33:49.956628+00
1	train/loss	12180	0.00020840608434244477	1904	4	2027-01-02 14:33:49.977432+00
1	train/accuracy	12180	1	1905	4	2027-01-02 14:33:49.977432+00
1	train/lr	12180	0.001	1906	4	2027-01-02 14:33:49.977432+00
1	train/loss	12200	0.00020678983031683783	1907	4	2027-01-02 14:33:49.998346+00
1	train/accuracy	12200	1	1908	4	2027-01-02 14:33:49.998346+00
1	train/lr	12200	0.001	1909	4	2027-01-02 14:33:49.998346+00
1	train/loss	12220	0.00020516464308063923	1910	4	2027-01-02 14:33:50.020073+00
1	train/accuracy	12220	1	1911	4	2027-01-02 14:33:50.020073+00
1	train/lr	12220	0.001	1912	4	2027-01-02 14:33:50.020073+00
1	train/loss	12240	0.00020357240268945257	1913	4	2027-01-02 14:33:50.04166+00
1	train/accuracy	12240	1	1914	4	2027-01-02 14:33:50.04166+00
1	train/lr	12240	0.001	1915	4	2027-01-02 14:33:50.04166+00
1	train/loss	12260	0.00020200531128933575	1916	4	2027-01-02 14:33:50.06465+00
1	train/accuracy	12260	1	1917	4	2027-01-02 14:33:50.06465+00
1	train/lr	12260	0.001	1918	4	2027-01-02 14:33:50.06465+00
1	train/loss	12280	0.00020018508886907412	1919	4	2027-01-02 14:33:50.086463+00
1	train/accuracy	12280	1	1920	4	2027-01-02 14:33:50.086463+00
1	train/lr	12280	0.001	1921	4	2027-01-02 14:33:50.086463+00
1	train/loss	12300	0.0001983976487183001	1922	4	2027-01-02 14:33:50.107129+00
1	train/accuracy	12300	1	1923	4	2027-01-02 14:33:50.107129+00
1	train/lr	12300	0.001	1924	4	2027-01-02 14:33:50.107129+00
1	train/loss	12320	0.00019659005611911935	1925	4	2027-01-02 14:33:50.132565+00
1	train/accuracy	12320	1	1926	4	2027-01-02 14:33:50.132565+00
1	train/lr	12320	0.001	1927	4	2027-01-02 14:33:50.132565+00
1	train/loss	12340	0.00019499108275094595	1928	4	2027-01-02 14:33:50.152965+00
1	train/accuracy	12340	1	1929	4	2027-01-02 14:33:50.152965+00
1	train/lr	12340	0.001	1930	4	2027-01-02 14:33:50.152965+00
1	train/loss	12360	0.00019328693517579537	1931	4	2027-01-02 14:33:50.176031+00
1	train/accuracy	12360	1	1932	4	2027-01-02 14:33:50.176031+00
1	train/lr	12360	0.001	1933	4	2027-01-02 14:33:50.176031+00
1	train/loss	12380	0.00019171036141464405	1934	4	2027-01-02 14:33:50.196981+00
1	train/accuracy	12380	1	1935	4	2027-01-02 14:33:50.196981+00
1	train/lr	12380	0.001	1936	4	2027-01-02 14:33:50.196981+00
1	train/loss	12400	0.00019017466194929658	1937	4	2027-01-02 14:33:50.21845+00
1	train/accuracy	12400	1	1938	4	2027-01-02 14:33:50.21845+00
1	train/lr	12400	0.001	1939	4	2027-01-02 14:33:50.21845+00
1	train/loss	12420	0.0001886774263668387	1940	4	2027-01-02 14:33:50.241994+00
1	train/accuracy	12420	1	1941	4	2027-01-02 14:33:50.241994+00
1	train/lr	12420	0.001	1942	4	2027-01-02 14:33:50.241994+00
1	train/loss	12440	0.0001870959005668123	1943	4	2027-01-02 14:33:50.263285+00
1	train/accuracy	12440	1	1944	4	2027-01-02 14:33:50.263285+00
1	train/lr	12440	0.001	1945	4	2027-01-02 14:33:50.263285+00
1	train/loss	12460	0.00018563633297334663	1946	4	2027-01-02 14:33:50.284474+00
1	train/accuracy	12460	1	1947	4	2027-01-02 14:33:50.284474+00
1	train/lr	12460	0.001	1948	4	2027-01-02 14:33:50.284474+00
1	train/loss	12480	0.00018415670424351324	1949	4	2027-01-02 14:33:50.306292+00
1	train/accuracy	12480	1	1950	4	2027-01-02 14:33:50.306292+00
1	train/lr	12480	0.001	1951	4	2027-01-02 14:33:50.306292+00
1	train/loss	12500	0.00018271558095679015	1952	4	2027-01-02 14:33:50.327213+00
1	train/accuracy	12500	1	1953	4	2027-01-02 14:33:50.327213+00
1	train/lr	12500	0.001	1954	4	2027-01-02 14:33:50.327213+00
1	train/loss	12520	0.00018116597956995483	1955	4	2027-01-02 14:33:50.352881+00
1	train/accuracy	12520	1	1956	4	2027-01-02 14:33:50.352881+00
1	train/lr	12520	0.001	1957	4	2027-01-02 14:33:50.352881+00
1	train/loss	12540	0.00017948391217253851	1958	4	2027-01-02 14:33:50.373851+00
1	train/accuracy	12540	1	1959	4	2027-01-02 14:33:50.373851+00
1	train/lr	12540	0.001	1960	4	2027-01-02 14:33:50.373851+00
1	train/loss	12560	0.0001779439080073152	1961	4	2027-01-02 14:33:50.39935+00
1	train/accuracy	12560	1	1962	4	2027-01-02 14:33:50.39935+00
1	train/lr	12560	0.001	1963	4	2027-01-02 14:33:50.39935+00
1	train/loss	12580	0.00017644318432831897	1964	4	2027-01-02 14:33:50.420354+00
1	train/accuracy	12580	1	1965	4	2027-01-02 14:33:50.420354+00
1	train/lr	12580	0.001	1966	4	2027-01-02 14:33:50.420354+00
1	train/loss	12600	0.00017494647149944925	1967	4	2027-01-02 14:33:50.443688+00
1	train/accuracy	12600	1	1968	4	2027-01-02 14:33:50.443688+00
1	train/lr	12600	0.001	1969	4	2027-01-02 14:33:50.443688+00
1	train/loss	12620	0.00017346895326743442	1970	4	2027-01-02 14:33:50.469328+00
1	train/accuracy	12620	1	1971	4	2027-01-02 14:33:50.469328+00
1	train/lr	12620	0.001	1972	4	2027-01-02 14:33:50.469328+00
1	train/loss	12640	0.00017212254700196453	1973	4	2027-01-02 14:33:50.493215+00
1	train/accuracy	12640	1	1974	4	2027-01-02 14:33:50.493215+00
1	train/lr	12640	0.001	1975	4	2027-01-02 14:33:50.493215+00
1	train/loss	12660	0.00017076340795201022	1976	4	2027-01-02 14:33:50.517372+00
1	train/accuracy	12660	1	1977	4	2027-01-02 14:33:50.517372+00
1	train/lr	12660	0.001	1978	4	2027-01-02 14:33:50.517372+00
1	train/loss	12680	0.00016923928527265506	1979	4	2027-01-02 14:33:50.538642+00
1	train/accuracy	12680	1	1980	4	2027-01-02 14:33:50.538642+00
1	train/lr	12680	0.001	1981	4	2027-01-02 14:33:50.538642+00
1	train/loss	12700	0.00016775678911496494	1982	4	2027-01-02 14:33:50.561305+00
1	train/accuracy	12700	1	1983	4	2027-01-02 14:33:50.561305+00
1	train/lr	12700	0.001	1984	4	2027-01-02 14:33:50.561305+00
1	train/loss	12720	0.00016637625248148579	1985	4	2027-01-02 14:33:50.583073+00
1	train/accuracy	12720	1	1986	4	2027-01-02 14:33:50.583073+00
1	train/lr	12720	0.001	1987	4	2027-01-02 14:33:50.583073+00
1	train/loss	12740	0.0001649595038494177	1988	4	2027-01-02 14:33:50.603384+00
1	train/accuracy	12740	1	1989	4	2027-01-02 14:33:50.603384+00
1	train/lr	12740	0.001	1990	4	2027-01-02 14:33:50.603384+00
1	train/loss	12760	0.00016362787676838265	1991	4	2027-01-02 14:33:50.628835+00
1	train/accuracy	12760	1	1992	4	2027-01-02 14:33:50.628835+00
1	train/lr	12760	0.001	1993	4	2027-01-02 14:33:50.628835+00
1	train/loss	12780	0.00016237254624536799	1994	4	2027-01-02 14:33:50.649634+00
1	train/accuracy	12780	1	1995	4	2027-01-02 14:33:50.649634+00
1	train/lr	12780	0.001	1996	4	2027-01-02 14:33:50.649634+00
1	train/loss	12800	0.00016101838022640968	1997	4	2027-01-02 14:33:50.673986+00
1	train/accuracy	12800	1	1998	4	2027-01-02 14:33:50.673986+00
1	train/lr	12800	0.001	1999	4	2027-01-02 14:33:50.673986+00
1	train/loss	12820	0.00015974687167923744	2000	4	2027-01-02 14:33:50.695091+00
1	train/accuracy	12820	1	2001	4	2027-01-02 14:33:50.695091+00
1	train/lr	12820	0.001	2002	4	2027-01-02 14:33:50.695091+00
1	train/loss	12840	0.00015850108752601955	2003	4	2027-01-02 14:33:50.716099+00
1	train/accuracy	12840	1	2004	4	2027-01-02 14:33:50.716099+00
1	train/lr	12840	0.001	2005	4	2027-01-02 14:33:50.716099+00
1	train/loss	12860	0.00015711795553264942	2006	4	2027-01-02 14:33:50.738213+00
1	train/accuracy	12860	1	2007	4	2027-01-02 14:33:50.738213+00
1	train/lr	12860	0.001	2008	4	2027-01-02 14:33:50.738213+00
1	train/loss	12880	0.00015587211865946497	2009	4	2027-01-02 14:33:50.759853+00
1	train/accuracy	12880	1	2010	4	2027-01-02 14:33:50.759853+00
1	train/lr	12880	0.001	2011	4	2027-01-02 14:33:50.759853+00
1	train/loss	12900	0.00015455632825939352	2012	4	2027-01-02 14:33:50.781565+00
1	train/accuracy	12900	1	2013	4	2027-01-02 14:33:50.781565+00
1	train/lr	12900	0.001	2014	4	2027-01-02 14:33:50.781565+00
1	train/loss	12920	0.00015331607297362957	2015	4	2027-01-02 14:33:50.80288+00
1	train/accuracy	12920	1	2016	4	2027-01-02 14:33:50.80288+00
1	train/lr	12920	0.001	2017	4	2027-01-02 14:33:50.80288+00
1	train/loss	12940	0.0001520460279816443	2018	4	2027-01-02 14:33:50.823734+00
1	train/accuracy	12940	1	2019	4	2027-01-02 14:33:50.823734+00
1	train/lr	12940	0.001	2020	4	2027-01-02 14:33:50.823734+00
1	train/loss	12960	0.00015084184478591605	2021	4	2027-01-02 14:33:50.849267+00
1	train/accuracy	12960	1	2022	4	2027-01-02 14:33:50.849267+00
1	train/lr	12960	0.001	2023	4	2027-01-02 14:33:50.849267+00
1	train/loss	12980	0.00014966094812661067	2024	4	2027-01-02 14:33:50.870029+00
1	train/accuracy	12980	1	2025	4	2027-01-02 14:33:50.870029+00
1	train/lr	12980	0.001	2026	4	2027-01-02 14:33:50.870029+00
1	train/loss	13000	0.0001483514842884442	2027	4	2027-01-02 14:33:50.895243+00
1	train/accuracy	13000	1	2028	4	2027-01-02 14:33:50.895243+00
1	train/lr	13000	0.001	2029	4	2027-01-02 14:33:50.895243+00
1	train/loss	13020	0.00014713999760445135	2030	4	2027-01-02 14:33:50.917053+00
1	train/accuracy	13020	1	2031	4	2027-01-02 14:33:50.917053+00
1	train/lr	13020	0.001	2032	4	2027-01-02 14:33:50.917053+00
1	train/loss	13040	0.00014598233796941467	2033	4	2027-01-02 14:33:50.938897+00
1	train/accuracy	13040	1	2034	4	2027-01-02 14:33:50.938897+00
1	train/lr	13040	0.001	2035	4	2027-01-02 14:33:50.938897+00
1	train/accuracy	13400	1	2088	4	2027-01-02 14:33:51.341461+00
1	train/lr	13400	0.001	2089	4	2027-01-02 14:33:51.341461+00
1	train/loss	13420	0.00012450769888247933	2090	4	2027-01-02 14:33:51.363319+00
1	train/accuracy	13420	1	2091	4	2027-01-02 14:33:51.363319+00
1	train/lr	13420	0.001	2092	4	2027-01-02 14:33:51.363319+00
1	train/loss	13440	0.00012337608411537468	2093	4	2027-01-02 14:33:51.384271+00
1	train/accuracy	13440	1	2094	4	2027-01-02 14:33:51.384271+00
1	train/lr	13440	0.001	2095	4	2027-01-02 14:33:51.384271+00
1	train/loss	13460	0.00012237626811543737	2096	4	2027-01-02 14:33:51.408601+00
1	train/accuracy	13460	1	2097	4	2027-01-02 14:33:51.408601+00
1	train/lr	13460	0.001	2098	4	2027-01-02 14:33:51.408601+00
1	train/loss	13480	0.00012135473016806409	2099	4	2027-01-02 14:33:51.431476+00
1	train/accuracy	13480	1	2100	4	2027-01-02 14:33:51.431476+00
1	train/lr	13480	0.001	2101	4	2027-01-02 14:33:51.431476+00
1	train/loss	13500	0.0001203018320629289	2102	4	2027-01-02 14:33:51.454795+00
1	train/accuracy	13500	1	2103	4	2027-01-02 14:33:51.454795+00
1	train/lr	13500	0.001	2104	4	2027-01-02 14:33:51.454795+00
1	train/loss	13520	0.0001192617741794124	2105	4	2027-01-02 14:33:51.476346+00
1	train/accuracy	13520	1	2106	4	2027-01-02 14:33:51.476346+00
1	train/lr	13520	0.001	2107	4	2027-01-02 14:33:51.476346+00
1	train/loss	13540	0.00011822170155347842	2108	4	2027-01-02 14:33:51.496435+00
1	train/accuracy	13540	1	2109	4	2027-01-02 14:33:51.496435+00
1	train/lr	13540	0.001	2110	4	2027-01-02 14:33:51.496435+00
1	train/loss	13560	0.00011717034062343914	2111	4	2027-01-02 14:33:51.52354+00
1	train/accuracy	13560	1	2112	4	2027-01-02 14:33:51.52354+00
1	train/lr	13560	0.001	2113	4	2027-01-02 14:33:51.52354+00
1	train/loss	13580	0.00011627170071020569	2114	4	2027-01-02 14:33:51.544167+00
1	train/accuracy	13580	1	2115	4	2027-01-02 14:33:51.544167+00
1	train/lr	13580	0.001	2116	4	2027-01-02 14:33:51.544167+00
1	train/loss	13600	0.00011538026956873796	2117	4	2027-01-02 14:33:51.569609+00
1	train/accuracy	13600	1	2118	4	2027-01-02 14:33:51.569609+00
1	train/lr	13600	0.001	2119	4	2027-01-02 14:33:51.569609+00
1	train/loss	13620	0.0001144968596789211	2120	4	2027-01-02 14:33:51.590465+00
1	train/accuracy	13620	1	2121	4	2027-01-02 14:33:51.590465+00
1	train/lr	13620	0.001	2122	4	2027-01-02 14:33:51.590465+00
1	train/loss	13640	0.00011351295684968086	2123	4	2027-01-02 14:33:51.614414+00
1	train/accuracy	13640	1	2124	4	2027-01-02 14:33:51.614414+00
1	train/lr	13640	0.001	2125	4	2027-01-02 14:33:51.614414+00
1	train/loss	13660	0.00011261183466730644	2126	4	2027-01-02 14:33:51.637305+00
1	train/accuracy	13660	1	2127	4	2027-01-02 14:33:51.637305+00
1	train/lr	13660	0.001	2128	4	2027-01-02 14:33:51.637305+00
1	train/loss	13680	0.00011168578241476762	2129	4	2027-01-02 14:33:51.658742+00
1	train/accuracy	13680	1	2130	4	2027-01-02 14:33:51.658742+00
1	train/lr	13680	0.001	2131	4	2027-01-02 14:33:51.658742+00
1	train/loss	13700	0.00011081679808494055	2132	4	2027-01-02 14:33:51.681212+00
1	train/accuracy	13700	1	2133	4	2027-01-02 14:33:51.681212+00
1	train/lr	13700	0.001	2134	4	2027-01-02 14:33:51.681212+00
1	train/loss	13720	0.00010988427254073326	2135	4	2027-01-02 14:33:51.703356+00
1	train/accuracy	13720	1	2136	4	2027-01-02 14:33:51.703356+00
1	train/lr	13720	0.001	2137	4	2027-01-02 14:33:51.703356+00
1	train/loss	13740	0.00010894130856605763	2138	4	2027-01-02 14:33:51.727417+00
1	train/accuracy	13740	1	2139	4	2027-01-02 14:33:51.727417+00
1	train/lr	13740	0.001	2140	4	2027-01-02 14:33:51.727417+00
1	train/loss	13760	0.00010808673947837167	2141	4	2027-01-02 14:33:51.749109+00
1	train/accuracy	13760	1	2142	4	2027-01-02 14:33:51.749109+00
1	train/lr	13760	0.001	2143	4	2027-01-02 14:33:51.749109+00
1	train/loss	13780	0.00010722089300205314	2144	4	2027-01-02 14:33:51.76961+00
1	train/accuracy	13780	1	2145	4	2027-01-02 14:33:51.76961+00
1	train/lr	13780	0.001	2146	4	2027-01-02 14:33:51.76961+00
1	train/loss	13800	0.0001063277233476362	2147	4	2027-01-02 14:33:51.794918+00
1	train/accuracy	13800	1	2148	4	2027-01-02 14:33:51.794918+00
1	train/lr	13800	0.001	2149	4	2027-01-02 14:33:51.794918+00
1	train/loss	13820	0.00010543051086790149	2150	4	2027-01-02 14:33:51.816398+00
1	train/accuracy	13820	1	2151	4	2027-01-02 14:33:51.816398+00
1	train/lr	13820	0.001	2152	4	2027-01-02 14:33:51.816398+00
1	train/loss	13840	0.00010461610813886305	2153	4	2027-01-02 14:33:51.841557+00
1	train/accuracy	13840	1	2154	4	2027-01-02 14:33:51.841557+00
1	train/lr	13840	0.001	2155	4	2027-01-02 14:33:51.841557+00
1	train/loss	13860	0.00010370438410272736	2156	4	2027-01-02 14:33:51.864989+00
1	train/accuracy	13860	1	2157	4	2027-01-02 14:33:51.864989+00
1	train/lr	13860	0.001	2158	4	2027-01-02 14:33:51.864989+00
1	train/loss	13880	0.00010284171219769337	2159	4	2027-01-02 14:33:51.886214+00
1	train/accuracy	13880	1	2160	4	2027-01-02 14:33:51.886214+00
1	train/lr	13880	0.001	2161	4	2027-01-02 14:33:51.886214+00
1	train/loss	13900	0.0001020369061464137	2162	4	2027-01-02 14:33:51.910993+00
1	train/accuracy	13900	1	2163	4	2027-01-02 14:33:51.910993+00
1	train/lr	13900	0.001	2164	4	2027-01-02 14:33:51.910993+00
1	train/loss	13920	0.00010117259398612077	2165	4	2027-01-02 14:33:51.932255+00
1	train/accuracy	13920	1	2166	4	2027-01-02 14:33:51.932255+00
1	train/lr	13920	0.001	2167	4	2027-01-02 14:33:51.932255+00
1	train/loss	13940	0.00010027048257462731	2168	4	2027-01-02 14:33:51.954914+00
1	train/accuracy	13940	1	2169	4	2027-01-02 14:33:51.954914+00
1	train/lr	13940	0.001	2170	4	2027-01-02 14:33:51.954914+00
1	train/loss	13960	9.94431401356967e-05	2171	4	2027-01-02 14:33:51.979805+00
1	train/accuracy	13960	1	2172	4	2027-01-02 14:33:51.979805+00
1	train/lr	13960	0.001	2173	4	2027-01-02 14:33:51.979805+00
1	train/loss	13980	9.856351308322651e-05	2174	4	2027-01-02 14:33:51.999997+00
1	train/accuracy	13980	1	2175	4	2027-01-02 14:33:51.999997+00
1	train/lr	13980	0.001	2176	4	2027-01-02 14:33:51.999997+00
1	train/loss	14000	9.773371798596722e-05	2177	4	2027-01-02 14:33:52.02111+00
1	train/accuracy	14000	1	2178	4	2027-01-02 14:33:52.02111+00
1	train/lr	14000	0.001	2179	4	2027-01-02 14:33:52.02111+00
1	train/loss	14020	9.69465308964966e-05	2180	4	2027-01-02 14:33:52.042073+00
1	train/accuracy	14020	1	2181	4	2027-01-02 14:33:52.042073+00
1	train/lr	14020	0.001	2182	4	2027-01-02 14:33:52.042073+00
1	train/loss	14040	9.615046491416178e-05	2183	4	2027-01-02 14:33:52.067408+00
1	train/accuracy	14040	1	2184	4	2027-01-02 14:33:52.067408+00
1	train/lr	14040	0.001	2185	4	2027-01-02 14:33:52.067408+00
1	train/loss	14060	9.53769220396262e-05	2186	4	2027-01-02 14:33:52.088489+00
1	train/accuracy	14060	1	2187	4	2027-01-02 14:33:52.088489+00
1	train/lr	14060	0.001	2188	4	2027-01-02 14:33:52.088489+00
1	train/loss	14080	9.454146830906925e-05	2189	4	2027-01-02 14:33:52.109702+00
1	train/accuracy	14080	1	2190	4	2027-01-02 14:33:52.109702+00
1	train/lr	14080	0.001	2191	4	2027-01-02 14:33:52.109702+00
1	train/loss	14100	9.373895688526859e-05	2192	4	2027-01-02 14:33:52.132709+00
1	train/accuracy	14100	1	2193	4	2027-01-02 14:33:52.132709+00
1	train/lr	14100	0.001	2194	4	2027-01-02 14:33:52.132709+00
1	train/loss	14120	9.30498169841362e-05	2195	4	2027-01-02 14:33:52.153724+00
1	train/accuracy	14120	1	2196	4	2027-01-02 14:33:52.153724+00
1	train/lr	14120	0.001	2197	4	2027-01-02 14:33:52.153724+00
1	train/loss	14140	9.232368499913325e-05	2198	4	2027-01-02 14:33:52.176068+00
1	train/accuracy	14140	1	2199	4	2027-01-02 14:33:52.176068+00
1	train/lr	14140	0.001	2200	4	2027-01-02 14:33:52.176068+00
1	train/loss	14160	9.156054793001622e-05	2201	4	2027-01-02 14:33:52.198123+00
1	train/accuracy	14160	1	2202	4	2027-01-02 14:33:52.198123+00
1	train/lr	14160	0.001	2203	4	2027-01-02 14:33:52.198123+00
1	train/loss	14180	9.080061098867756e-05	2204	4	2027-01-02 14:33:52.218586+00
1	train/accuracy	14180	1	2205	4	2027-01-02 14:33:52.218586+00
1	train/lr	14180	0.001	2206	4	2027-01-02 14:33:52.218586+00
1	train/loss	14200	9.006721423960502e-05	2207	4	2027-01-02 14:33:52.242089+00
1	train/accuracy	14200	1	2208	4	2027-01-02 14:33:52.242089+00
1	train/lr	14200	0.001	2209	4	2027-01-02 14:33:52.242089+00
1	train/loss	14220	8.92976200622945e-05	2210	4	2027-01-02 14:33:52.262472+00
1	train/accuracy	14220	1	2211	4	2027-01-02 14:33:52.262472+00
1	train/lr	14220	0.001	2212	4	2027-01-02 14:33:52.262472+00
1	train/loss	14240	8.862612388212083e-05	2213	4	2027-01-02 14:33:52.28512+00
1	train/accuracy	14240	1	2214	4	2027-01-02 14:33:52.28512+00
1	train/lr	14240	0.001	2215	4	2027-01-02 14:33:52.28512+00
1	train/loss	14260	8.791920881960962e-05	2216	4	2027-01-02 14:33:52.305301+00
1	train/accuracy	14260	1	2217	4	2027-01-02 14:33:52.305301+00
1	train/lr	14260	0.001	2218	4	2027-01-02 14:33:52.305301+00
1	train/loss	14280	8.721151640644609e-05	2219	4	2027-01-02 14:33:52.326417+00
1	train/accuracy	14280	1	2220	4	2027-01-02 14:33:52.326417+00
1	train/lr	14280	0.001	2221	4	2027-01-02 14:33:52.326417+00
1	train/loss	14300	8.652391791447617e-05	2222	4	2027-01-02 14:33:52.349528+00
1	train/accuracy	14300	1	2223	4	2027-01-02 14:33:52.349528+00
1	train/lr	14300	0.001	2224	4	2027-01-02 14:33:52.349528+00
1	train/loss	14320	8.577758792337074e-05	2225	4	2027-01-02 14:33:52.371493+00
1	train/accuracy	14320	1	2226	4	2027-01-02 14:33:52.371493+00
1	train/lr	14320	0.001	2227	4	2027-01-02 14:33:52.371493+00
1	train/loss	14340	8.502641263918565e-05	2228	4	2027-01-02 14:33:52.39241+00
1	train/accuracy	14340	1	2229	4	2027-01-02 14:33:52.39241+00
1	train/lr	14340	0.001	2230	4	2027-01-02 14:33:52.39241+00
1	train/loss	14360	8.43259125777213e-05	2231	4	2027-01-02 14:33:52.417024+00
1	train/accuracy	14360	1	2232	4	2027-01-02 14:33:52.417024+00
1	train/lr	14360	0.001	2233	4	2027-01-02 14:33:52.417024+00
1	train/loss	14380	8.363584960706421e-05	2234	4	2027-01-02 14:33:52.437534+00
1	train/accuracy	14380	1	2235	4	2027-01-02 14:33:52.437534+00
1	train/lr	14380	0.001	2236	4	2027-01-02 14:33:52.437534+00
1	train/loss	14400	8.286454388362963e-05	2237	4	2027-01-02 14:33:52.461036+00
1	train/accuracy	14400	1	2238	4	2027-01-02 14:33:52.461036+00
1	train/lr	14400	0.001	2239	4	2027-01-02 14:33:52.461036+00
1	train/loss	14420	8.214070187723583e-05	2240	4	2027-01-02 14:33:52.482473+00
1	train/accuracy	14420	1	2241	4	2027-01-02 14:33:52.482473+00
1	train/lr	14420	0.001	2242	4	2027-01-02 14:33:52.482473+00
1	train/loss	14440	8.144822399228016e-05	2243	4	2027-01-02 14:33:52.505184+00
1	train/accuracy	14440	1	2244	4	2027-01-02 14:33:52.505184+00
1	train/lr	14440	0.001	2245	4	2027-01-02 14:33:52.505184+00
1	train/loss	14460	8.080398021246692e-05	2246	4	2027-01-02 14:33:52.527528+00
1	train/accuracy	14460	1	2247	4	2027-01-02 14:33:52.527528+00
1	train/lr	14460	0.001	2248	4	2027-01-02 14:33:52.527528+00
1	train/loss	14480	8.009457213279962e-05	2249	4	2027-01-02 14:33:52.54943+00
1	train/accuracy	14480	1	2250	4	2027-01-02 14:33:52.54943+00
1	train/lr	14480	0.001	2251	4	2027-01-02 14:33:52.54943+00
1	train/loss	14500	7.936263284591405e-05	2252	4	2027-01-02 14:33:52.574985+00
1	train/accuracy	14500	1	2253	4	2027-01-02 14:33:52.574985+00
1	train/lr	14500	0.001	2254	4	2027-01-02 14:33:52.574985+00
1	train/loss	14520	7.86773494542718e-05	2255	4	2027-01-02 14:33:52.601952+00
1	train/accuracy	14520	1	2256	4	2027-01-02 14:33:52.601952+00
1	train/lr	14520	0.001	2257	4	2027-01-02 14:33:52.601952+00
1	train/loss	14540	7.806202506184786e-05	2258	4	2027-01-02 14:33:52.622218+00
1	train/accuracy	14540	1	2259	4	2027-01-02 14:33:52.622218+00
1	train/lr	14540	0.001	2260	4	2027-01-02 14:33:52.622218+00
1	train/loss	14560	7.739360903911261e-05	2261	4	2027-01-02 14:33:52.64764+00
1	train/accuracy	14560	1	2262	4	2027-01-02 14:33:52.64764+00
1	train/lr	14560	0.001	2263	4	2027-01-02 14:33:52.64764+00
1	train/loss	14580	7.673484303938028e-05	2264	4	2027-01-02 14:33:52.668702+00
1	train/accuracy	14580	1	2265	4	2027-01-02 14:33:52.668702+00
1	train/lr	14580	0.001	2266	4	2027-01-02 14:33:52.668702+00
1	train/loss	14600	7.609537626219232e-05	2267	4	2027-01-02 14:33:52.691543+00
1	train/accuracy	14600	1	2268	4	2027-01-02 14:33:52.691543+00
1	train/lr	14600	0.001	2269	4	2027-01-02 14:33:52.691543+00
1	train/loss	14620	7.546795970446928e-05	2270	4	2027-01-02 14:33:52.712773+00
1	train/accuracy	14620	1	2271	4	2027-01-02 14:33:52.712773+00
1	train/lr	14620	0.001	2272	4	2027-01-02 14:33:52.712773+00
1	train/loss	14640	7.487432509071516e-05	2273	4	2027-01-02 14:33:52.738734+00
1	train/accuracy	14640	1	2274	4	2027-01-02 14:33:52.738734+00
1	train/lr	14640	0.001	2275	4	2027-01-02 14:33:52.738734+00
1	train/loss	14660	7.422436329005831e-05	2276	4	2027-01-02 14:33:52.763304+00
1	train/accuracy	14660	1	2277	4	2027-01-02 14:33:52.763304+00
1	train/lr	14660	0.001	2278	4	2027-01-02 14:33:52.763304+00
1	train/loss	14680	7.356233537221497e-05	2279	4	2027-01-02 14:33:52.785185+00
1	train/accuracy	14680	1	2280	4	2027-01-02 14:33:52.785185+00
1	train/lr	14680	0.001	2281	4	2027-01-02 14:33:52.785185+00
1	train/loss	14700	7.293971494569583e-05	2282	4	2027-01-02 14:33:52.807431+00
1	train/accuracy	14700	1	2283	4	2027-01-02 14:33:52.807431+00
1	train/lr	14700	0.001	2284	4	2027-01-02 14:33:52.807431+00
1	train/loss	14720	7.230101319028354e-05	2285	4	2027-01-02 14:33:52.827332+00
1	train/accuracy	14720	1	2286	4	2027-01-02 14:33:52.827332+00
1	train/lr	14720	0.001	2287	4	2027-01-02 14:33:52.827332+00
1	train/loss	14740	7.167436130405779e-05	2288	4	2027-01-02 14:33:52.84822+00
1	train/accuracy	14740	1	2289	4	2027-01-02 14:33:52.84822+00
1	train/lr	14740	0.001	2290	4	2027-01-02 14:33:52.84822+00
1	train/loss	14760	7.107263270058497e-05	2291	4	2027-01-02 14:33:52.874335+00
1	train/accuracy	14760	1	2292	4	2027-01-02 14:33:52.874335+00
1	train/lr	14760	0.001	2293	4	2027-01-02 14:33:52.874335+00
1	train/loss	14780	7.051514306702891e-05	2294	4	2027-01-02 14:33:52.896803+00
1	train/accuracy	14780	1	2295	4	2027-01-02 14:33:52.896803+00
1	train/lr	14780	0.001	2296	4	2027-01-02 14:33:52.896803+00
1	train/loss	14800	6.997215693347145e-05	2297	4	2027-01-02 14:33:52.920719+00
1	train/accuracy	14800	1	2298	4	2027-01-02 14:33:52.920719+00
1	train/lr	14800	0.001	2299	4	2027-01-02 14:33:52.920719+00
1	train/loss	14820	6.946699941919005e-05	2300	4	2027-01-02 14:33:52.943719+00
1	train/accuracy	14820	1	2301	4	2027-01-02 14:33:52.943719+00
1	train/lr	14820	0.001	2302	4	2027-01-02 14:33:52.943719+00
1	train/loss	14840	6.892478095293168e-05	2303	4	2027-01-02 14:33:52.966429+00
1	train/accuracy	14840	1	2304	4	2027-01-02 14:33:52.966429+00
1	train/lr	14840	0.001	2305	4	2027-01-02 14:33:52.966429+00
1	train/loss	14860	6.839462721810944e-05	2306	4	2027-01-02 14:33:52.985627+00
1	train/accuracy	14860	1	2307	4	2027-01-02 14:33:52.985627+00
1	train/lr	14860	0.001	2308	4	2027-01-02 14:33:52.985627+00
1	train/loss	14880	6.785320542465686e-05	2309	4	2027-01-02 14:33:53.004722+00
1	train/accuracy	14880	1	2310	4	2027-01-02 14:33:53.004722+00
1	train/lr	14880	0.001	2311	4	2027-01-02 14:33:53.004722+00
1	train/loss	14900	6.72908658721959e-05	2312	4	2027-01-02 14:33:53.021845+00
1	train/accuracy	14900	1	2313	4	2027-01-02 14:33:53.021845+00
1	train/lr	14900	0.001	2314	4	2027-01-02 14:33:53.021845+00
1	train/loss	14920	6.671805222386202e-05	2315	4	2027-01-02 14:33:53.041934+00
1	train/accuracy	14920	1	2316	4	2027-01-02 14:33:53.041934+00
1	train/lr	14920	0.001	2317	4	2027-01-02 14:33:53.041934+00
1	train/loss	14940	6.617822422001425e-05	2318	4	2027-01-02 14:33:53.064107+00
1	train/accuracy	14940	1	2319	4	2027-01-02 14:33:53.064107+00
1	train/lr	14940	0.001	2320	4	2027-01-02 14:33:53.064107+00
1	train/loss	14960	6.566011550271592e-05	2321	4	2027-01-02 14:33:53.087953+00
1	train/accuracy	14960	1	2322	4	2027-01-02 14:33:53.087953+00
1	train/lr	14960	0.001	2323	4	2027-01-02 14:33:53.087953+00
1	train/loss	14980	6.510337951610652e-05	2324	4	2027-01-02 14:33:53.108868+00
1	train/accuracy	14980	1	2325	4	2027-01-02 14:33:53.108868+00
1	train/lr	14980	0.001	2326	4	2027-01-02 14:33:53.108868+00
1	train/loss	15000	6.454262506849773e-05	2327	4	2027-01-02 14:33:53.131082+00
1	train/accuracy	15000	1	2328	4	2027-01-02 14:33:53.131082+00
1	train/lr	15000	0.001	2329	4	2027-01-02 14:33:53.131082+00
1	train/loss	15020	6.401725456910483e-05	2330	4	2027-01-02 14:33:53.153362+00
1	train/accuracy	15020	1	2331	4	2027-01-02 14:33:53.153362+00
1	train/lr	15020	0.001	2332	4	2027-01-02 14:33:53.153362+00
1	train/loss	15040	6.34902644593682e-05	2333	4	2027-01-02 14:33:53.175284+00
1	train/accuracy	15040	1	2334	4	2027-01-02 14:33:53.175284+00
1	train/lr	15040	0.001	2335	4	2027-01-02 14:33:53.175284+00
1	train/loss	15060	6.294557292184854e-05	2336	4	2027-01-02 14:33:53.199203+00
1	train/accuracy	15060	1	2337	4	2027-01-02 14:33:53.199203+00
1	train/lr	15060	0.001	2338	4	2027-01-02 14:33:53.199203+00
1	train/loss	15080	6.244834895135903e-05	2339	4	2027-01-02 14:33:53.221123+00
1	train/accuracy	15080	1	2340	4	2027-01-02 14:33:53.221123+00
1	train/lr	15080	0.001	2341	4	2027-01-02 14:33:53.221123+00
1	train/loss	15100	6.18819270336054e-05	2342	4	2027-01-02 14:33:53.241608+00
1	train/accuracy	15100	1	2343	4	2027-01-02 14:33:53.241608+00
1	train/lr	15100	0.001	2344	4	2027-01-02 14:33:53.241608+00
1	train/loss	15120	6.131952698745629e-05	2345	4	2027-01-02 14:33:53.265481+00
1	train/accuracy	15120	1	2346	4	2027-01-02 14:33:53.265481+00
1	train/lr	15120	0.001	2347	4	2027-01-02 14:33:53.265481+00
1	train/loss	15140	6.081183739690853e-05	2348	4	2027-01-02 14:33:53.286969+00
1	train/accuracy	15140	1	2349	4	2027-01-02 14:33:53.286969+00
1	train/lr	15140	0.001	2350	4	2027-01-02 14:33:53.286969+00
1	train/loss	15160	6.0355629342223904e-05	2351	4	2027-01-02 14:33:53.310545+00
1	train/accuracy	15160	1	2352	4	2027-01-02 14:33:53.310545+00
1	train/lr	15160	0.001	2353	4	2027-01-02 14:33:53.310545+00
1	train/loss	15180	5.989297913070127e-05	2354	4	2027-01-02 14:33:53.332314+00
1	train/accuracy	15180	1	2355	4	2027-01-02 14:33:53.332314+00
1	train/lr	15180	0.001	2356	4	2027-01-02 14:33:53.332314+00
1	train/loss	15200	5.940297285946685e-05	2357	4	2027-01-02 14:33:53.353653+00
1	train/accuracy	15200	1	2358	4	2027-01-02 14:33:53.353653+00
1	train/lr	15200	0.001	2359	4	2027-01-02 14:33:53.353653+00
1	train/loss	15220	5.892341965357667e-05	2360	4	2027-01-02 14:33:53.37628+00
1	train/accuracy	15220	1	2361	4	2027-01-02 14:33:53.37628+00
1	train/lr	15220	0.001	2362	4	2027-01-02 14:33:53.37628+00
1	train/loss	15240	5.844064930221754e-05	2363	4	2027-01-02 14:33:53.399652+00
1	train/accuracy	15240	1	2364	4	2027-01-02 14:33:53.399652+00
1	train/lr	15240	0.001	2365	4	2027-01-02 14:33:53.399652+00
1	train/loss	15260	5.7957067858259926e-05	2366	4	2027-01-02 14:33:53.419953+00
1	train/accuracy	15260	1	2367	4	2027-01-02 14:33:53.419953+00
1	train/lr	15260	0.001	2368	4	2027-01-02 14:33:53.419953+00
1	train/loss	15280	5.751290806885565e-05	2369	4	2027-01-02 14:33:53.442192+00
1	train/accuracy	15280	1	2370	4	2027-01-02 14:33:53.442192+00
1	train/lr	15280	0.001	2371	4	2027-01-02 14:33:53.442192+00
1	train/loss	15300	5.703897419595238e-05	2372	4	2027-01-02 14:33:53.462487+00
1	train/accuracy	15300	1	2373	4	2027-01-02 14:33:53.462487+00
1	train/lr	15300	0.001	2374	4	2027-01-02 14:33:53.462487+00
1	train/loss	15320	5.6562619306532724e-05	2375	4	2027-01-02 14:33:53.490037+00
1	train/accuracy	15320	1	2376	4	2027-01-02 14:33:53.490037+00
1	train/lr	15320	0.001	2377	4	2027-01-02 14:33:53.490037+00
1	train/loss	15340	5.606533467950637e-05	2378	4	2027-01-02 14:33:53.512492+00
1	train/accuracy	15340	1	2379	4	2027-01-02 14:33:53.512492+00
1	train/lr	15340	0.001	2380	4	2027-01-02 14:33:53.512492+00
1	train/loss	15360	5.5565636089156486e-05	2381	4	2027-01-02 14:33:53.534968+00
1	train/accuracy	15360	1	2382	4	2027-01-02 14:33:53.534968+00
1	train/lr	15360	0.001	2383	4	2027-01-02 14:33:53.534968+00
1	train/loss	15380	5.510939268554688e-05	2384	4	2027-01-02 14:33:53.557855+00
1	train/accuracy	15380	1	2385	4	2027-01-02 14:33:53.557855+00
1	train/lr	15380	0.001	2386	4	2027-01-02 14:33:53.557855+00
1	train/loss	15400	5.467567714922061e-05	2387	4	2027-01-02 14:33:53.579453+00
1	train/accuracy	15400	1	2388	4	2027-01-02 14:33:53.579453+00
1	train/lr	15400	0.001	2389	4	2027-01-02 14:33:53.579453+00
1	train/loss	15420	5.421137826039518e-05	2390	4	2027-01-02 14:33:53.601897+00
1	train/accuracy	15420	1	2391	4	2027-01-02 14:33:53.601897+00
1	train/lr	15420	0.001	2392	4	2027-01-02 14:33:53.601897+00
1	train/loss	15440	5.375189877631292e-05	2393	4	2027-01-02 14:33:53.624055+00
1	train/accuracy	15440	1	2394	4	2027-01-02 14:33:53.624055+00
1	train/lr	15440	0.001	2395	4	2027-01-02 14:33:53.624055+00
1	train/loss	15460	5.328839235541661e-05	2396	4	2027-01-02 14:33:53.644741+00
1	train/accuracy	15460	1	2397	4	2027-01-02 14:33:53.644741+00
1	train/lr	15460	0.001	2398	4	2027-01-02 14:33:53.644741+00
1	train/loss	15480	5.284983305924667e-05	2399	4	2027-01-02 14:33:53.672501+00
1	train/accuracy	15480	1	2400	4	2027-01-02 14:33:53.672501+00
1	train/lr	15480	0.001	2401	4	2027-01-02 14:33:53.672501+00
1	train/loss	15500	5.2449891299872705e-05	2402	4	2027-01-02 14:33:53.694034+00
1	train/accuracy	15500	1	2403	4	2027-01-02 14:33:53.694034+00
1	train/lr	15500	0.001	2404	4	2027-01-02 14:33:53.694034+00
1	train/loss	15520	5.2013737406714675e-05	2405	4	2027-01-02 14:33:53.715998+00
1	train/accuracy	15520	1	2406	4	2027-01-02 14:33:53.715998+00
1	train/lr	15520	0.001	2407	4	2027-01-02 14:33:53.715998+00
1	train/loss	15540	5.155665309536522e-05	2408	4	2027-01-02 14:33:53.739339+00
1	train/accuracy	15540	1	2409	4	2027-01-02 14:33:53.739339+00
1	train/lr	15540	0.001	2410	4	2027-01-02 14:33:53.739339+00
1	train/loss	15560	5.110841359694589e-05	2411	4	2027-01-02 14:33:53.76129+00
1	train/accuracy	15560	1	2412	4	2027-01-02 14:33:53.76129+00
1	train/lr	15560	0.001	2413	4	2027-01-02 14:33:53.76129+00
1	train/loss	15580	5.065937024040535e-05	2414	4	2027-01-02 14:33:53.782089+00
1	train/accuracy	15580	1	2415	4	2027-01-02 14:33:53.782089+00
1	train/lr	15580	0.001	2416	4	2027-01-02 14:33:53.782089+00
1	train/loss	15600	5.0252168746836206e-05	2417	4	2027-01-02 14:33:53.8059+00
1	train/accuracy	15600	1	2418	4	2027-01-02 14:33:53.8059+00
1	train/lr	15600	0.001	2419	4	2027-01-02 14:33:53.8059+00
1	train/loss	15620	4.988440255024093e-05	2420	4	2027-01-02 14:33:53.827278+00
1	train/accuracy	15620	1	2421	4	2027-01-02 14:33:53.827278+00
1	train/lr	15620	0.001	2422	4	2027-01-02 14:33:53.827278+00
1	train/loss	15640	4.950939060907675e-05	2423	4	2027-01-02 14:33:53.847969+00
1	train/accuracy	15640	1	2424	4	2027-01-02 14:33:53.847969+00
1	train/lr	15640	0.001	2425	4	2027-01-02 14:33:53.847969+00
1	train/loss	15660	4.912793771861313e-05	2426	4	2027-01-02 14:33:53.87588+00
1	train/accuracy	15660	1	2427	4	2027-01-02 14:33:53.87588+00
1	train/lr	15660	0.001	2428	4	2027-01-02 14:33:53.87588+00
1	train/loss	15680	4.872877163224247e-05	2429	4	2027-01-02 14:33:53.897483+00
1	train/accuracy	15680	1	2430	4	2027-01-02 14:33:53.897483+00
1	train/lr	15680	0.001	2431	4	2027-01-02 14:33:53.897483+00
1	train/loss	15700	4.833684529422818e-05	2432	4	2027-01-02 14:33:53.920495+00
1	train/accuracy	15700	1	2433	4	2027-01-02 14:33:53.920495+00
1	train/lr	15700	0.001	2434	4	2027-01-02 14:33:53.920495+00
1	train/loss	15720	4.793445766393701e-05	2435	4	2027-01-02 14:33:53.942227+00
1	train/accuracy	15720	1	2436	4	2027-01-02 14:33:53.942227+00
1	train/lr	15720	0.001	2437	4	2027-01-02 14:33:53.942227+00
1	train/loss	15740	4.753046155078541e-05	2438	4	2027-01-02 14:33:53.963095+00
1	train/accuracy	15740	1	2439	4	2027-01-02 14:33:53.963095+00
1	train/lr	15740	0.001	2440	4	2027-01-02 14:33:53.963095+00
1	train/loss	15760	4.716589713887737e-05	2441	4	2027-01-02 14:33:53.990011+00
1	train/accuracy	15760	1	2442	4	2027-01-02 14:33:53.990011+00
1	train/lr	15760	0.001	2443	4	2027-01-02 14:33:53.990011+00
1	train/loss	15780	4.6797304186249085e-05	2444	4	2027-01-02 14:33:54.01055+00
1	train/accuracy	15780	1	2445	4	2027-01-02 14:33:54.01055+00
1	train/lr	15780	0.001	2446	4	2027-01-02 14:33:54.01055+00
1	train/loss	15800	4.641743826264369e-05	2447	4	2027-01-02 14:33:54.034118+00
1	train/accuracy	15800	1	2448	4	2027-01-02 14:33:54.034118+00
1	train/lr	15800	0.001	2449	4	2027-01-02 14:33:54.034118+00
1	train/loss	15820	4.604723003436644e-05	2450	4	2027-01-02 14:33:54.055025+00
1	train/accuracy	15820	1	2451	4	2027-01-02 14:33:54.055025+00
1	train/lr	15820	0.001	2452	4	2027-01-02 14:33:54.055025+00
1	train/loss	15840	4.566414026852284e-05	2453	4	2027-01-02 14:33:54.076973+00
1	train/accuracy	15840	1	2454	4	2027-01-02 14:33:54.076973+00
1	train/lr	15840	0.001	2455	4	2027-01-02 14:33:54.076973+00
1	train/loss	15860	4.530117302840301e-05	2456	4	2027-01-02 14:33:54.101108+00
1	train/accuracy	15860	1	2457	4	2027-01-02 14:33:54.101108+00
1	train/lr	15860	0.001	2458	4	2027-01-02 14:33:54.101108+00
1	train/loss	15880	4.4922910949542315e-05	2459	4	2027-01-02 14:33:54.122502+00
1	train/accuracy	15880	1	2460	4	2027-01-02 14:33:54.122502+00
1	train/lr	15880	0.001	2461	4	2027-01-02 14:33:54.122502+00
1	train/loss	15900	4.4547059749097446e-05	2462	4	2027-01-02 14:33:54.15582+00
1	train/accuracy	15900	1	2463	4	2027-01-02 14:33:54.15582+00
1	train/lr	15900	0.001	2464	4	2027-01-02 14:33:54.15582+00
1	train/loss	15920	4.419293022877084e-05	2465	4	2027-01-02 14:33:54.174638+00
1	train/accuracy	15920	1	2466	4	2027-01-02 14:33:54.174638+00
1	train/lr	15920	0.001	2467	4	2027-01-02 14:33:54.174638+00
1	train/loss	15940	4.385570615015142e-05	2468	4	2027-01-02 14:33:54.192984+00
1	train/accuracy	15940	1	2469	4	2027-01-02 14:33:54.192984+00
1	train/lr	15940	0.001	2470	4	2027-01-02 14:33:54.192984+00
1	train/loss	15960	4.3520894838071104e-05	2471	4	2027-01-02 14:33:54.217071+00
1	train/accuracy	15960	1	2472	4	2027-01-02 14:33:54.217071+00
1	train/lr	15960	0.001	2473	4	2027-01-02 14:33:54.217071+00
1	train/loss	15980	4.319332459249996e-05	2474	4	2027-01-02 14:33:54.238257+00
1	train/accuracy	15980	1	2475	4	2027-01-02 14:33:54.238257+00
1	train/lr	15980	0.001	2476	4	2027-01-02 14:33:54.238257+00
1	train/loss	16000	4.285931410433133e-05	2477	4	2027-01-02 14:33:54.260538+00
1	train/accuracy	16000	1	2478	4	2027-01-02 14:33:54.260538+00
1	train/lr	16000	0.001	2479	4	2027-01-02 14:33:54.260538+00
1	train/loss	16020	4.2493908035733e-05	2480	4	2027-01-02 14:33:54.282796+00
1	train/accuracy	16020	1	2481	4	2027-01-02 14:33:54.282796+00
1	train/lr	16020	0.001	2482	4	2027-01-02 14:33:54.282796+00
1	train/loss	16040	4.216955371580175e-05	2483	4	2027-01-02 14:33:54.304772+00
1	train/accuracy	16040	1	2484	4	2027-01-02 14:33:54.304772+00
1	train/lr	16040	0.001	2485	4	2027-01-02 14:33:54.304772+00
1	train/loss	16060	4.1830707682431635e-05	2486	4	2027-01-02 14:33:54.328071+00
1	train/accuracy	16060	1	2487	4	2027-01-02 14:33:54.328071+00
1	train/lr	16060	0.001	2488	4	2027-01-02 14:33:54.328071+00
1	train/loss	16080	4.149991076320549e-05	2489	4	2027-01-02 14:33:54.350274+00
1	train/accuracy	16080	1	2490	4	2027-01-02 14:33:54.350274+00
1	train/lr	16080	0.001	2491	4	2027-01-02 14:33:54.350274+00
1	train/loss	16100	4.115864749993565e-05	2492	4	2027-01-02 14:33:54.370999+00
1	train/accuracy	16100	1	2493	4	2027-01-02 14:33:54.370999+00
1	train/lr	16100	0.001	2494	4	2027-01-02 14:33:54.370999+00
1	train/loss	16120	4.0839916936407905e-05	2495	4	2027-01-02 14:33:54.39507+00
1	train/accuracy	16120	1	2496	4	2027-01-02 14:33:54.39507+00
1	train/lr	16120	0.001	2497	4	2027-01-02 14:33:54.39507+00
1	train/loss	16140	4.0502670006734094e-05	2498	4	2027-01-02 14:33:54.41609+00
1	train/accuracy	16140	1	2499	4	2027-01-02 14:33:54.41609+00
1	train/lr	16140	0.001	2500	4	2027-01-02 14:33:54.41609+00
1	train/loss	16160	4.014529424939856e-05	2501	4	2027-01-02 14:33:54.439838+00
1	train/accuracy	16160	1	2502	4	2027-01-02 14:33:54.439838+00
1	train/lr	16160	0.001	2503	4	2027-01-02 14:33:54.439838+00
1	train/loss	16180	3.979033839475567e-05	2504	4	2027-01-02 14:33:54.462336+00
1	train/accuracy	16180	1	2505	4	2027-01-02 14:33:54.462336+00
1	train/lr	16180	0.001	2506	4	2027-01-02 14:33:54.462336+00
1	train/loss	16200	3.9453895754137636e-05	2507	4	2027-01-02 14:33:54.485174+00
1	train/accuracy	16200	1	2508	4	2027-01-02 14:33:54.485174+00
1	train/lr	16200	0.001	2509	4	2027-01-02 14:33:54.485174+00
1	train/loss	16220	3.9115841409020014e-05	2510	4	2027-01-02 14:33:54.509679+00
1	train/accuracy	16220	1	2511	4	2027-01-02 14:33:54.509679+00
1	train/lr	16220	0.001	2512	4	2027-01-02 14:33:54.509679+00
1	train/loss	16240	3.878341235162151e-05	2513	4	2027-01-02 14:33:54.5321+00
1	train/accuracy	16240	1	2514	4	2027-01-02 14:33:54.5321+00
1	train/lr	16240	0.001	2515	4	2027-01-02 14:33:54.5321+00
1	train/loss	16260	3.846949881271079e-05	2516	4	2027-01-02 14:33:54.557015+00
1	train/accuracy	16260	1	2517	4	2027-01-02 14:33:54.557015+00
1	train/lr	16260	0.001	2518	4	2027-01-02 14:33:54.557015+00
1	train/loss	16280	3.816363250980676e-05	2519	4	2027-01-02 14:33:54.57731+00
1	train/accuracy	16280	1	2520	4	2027-01-02 14:33:54.57731+00
1	train/lr	16280	0.001	2521	4	2027-01-02 14:33:54.57731+00
1	train/loss	16300	3.7831203849544033e-05	2522	4	2027-01-02 14:33:54.600124+00
1	train/accuracy	16300	1	2523	4	2027-01-02 14:33:54.600124+00
1	train/lr	16300	0.001	2524	4	2027-01-02 14:33:54.600124+00
1	train/loss	16320	3.751003954233523e-05	2525	4	2027-01-02 14:33:54.621592+00
1	train/accuracy	16320	1	2526	4	2027-01-02 14:33:54.621592+00
1	train/lr	16320	0.001	2527	4	2027-01-02 14:33:54.621592+00
1	train/loss	16340	3.72089954425605e-05	2528	4	2027-01-02 14:33:54.642312+00
1	train/accuracy	16340	1	2529	4	2027-01-02 14:33:54.642312+00
1	train/lr	16340	0.001	2530	4	2027-01-02 14:33:54.642312+00
1	train/loss	16360	3.692968480639113e-05	2531	4	2027-01-02 14:33:54.664891+00
1	train/accuracy	16360	1	2532	4	2027-01-02 14:33:54.664891+00
1	train/lr	16360	0.001	2533	4	2027-01-02 14:33:54.664891+00
1	train/loss	16380	3.663668315164466e-05	2534	4	2027-01-02 14:33:54.686131+00
1	train/accuracy	16380	1	2535	4	2027-01-02 14:33:54.686131+00
1	train/lr	16380	0.001	2536	4	2027-01-02 14:33:54.686131+00
1	train/loss	16400	3.6313902405033114e-05	2537	4	2027-01-02 14:33:54.708912+00
1	train/accuracy	16400	1	2538	4	2027-01-02 14:33:54.708912+00
1	train/lr	16400	0.001	2539	4	2027-01-02 14:33:54.708912+00
1	train/loss	16420	3.597743577726047e-05	2540	4	2027-01-02 14:33:54.732102+00
1	train/accuracy	16420	1	2541	4	2027-01-02 14:33:54.732102+00
1	train/lr	16420	0.001	2542	4	2027-01-02 14:33:54.732102+00
1	train/loss	16440	3.5675578713663355e-05	2543	4	2027-01-02 14:33:54.753903+00
1	train/accuracy	16440	1	2544	4	2027-01-02 14:33:54.753903+00
1	train/lr	16440	0.001	2545	4	2027-01-02 14:33:54.753903+00
1	train/loss	16460	3.5392236411922024e-05	2546	4	2027-01-02 14:33:54.777628+00
1	train/accuracy	16460	1	2547	4	2027-01-02 14:33:54.777628+00
1	train/lr	16460	0.001	2548	4	2027-01-02 14:33:54.777628+00
1	train/loss	16480	3.511372336112578e-05	2549	4	2027-01-02 14:33:54.799769+00
1	train/accuracy	16480	1	2550	4	2027-01-02 14:33:54.799769+00
1	train/lr	16480	0.001	2551	4	2027-01-02 14:33:54.799769+00
1	train/loss	16500	3.48456712146885e-05	2552	4	2027-01-02 14:33:54.821271+00
1	train/accuracy	16500	1	2553	4	2027-01-02 14:33:54.821271+00
1	train/lr	16500	0.001	2554	4	2027-01-02 14:33:54.821271+00
1	train/loss	16520	3.4570374510864794e-05	2555	4	2027-01-02 14:33:54.843899+00
1	train/accuracy	16520	1	2556	4	2027-01-02 14:33:54.843899+00
1	train/lr	16520	0.001	2557	4	2027-01-02 14:33:54.843899+00
1	train/loss	16540	3.4280586524536794e-05	2558	4	2027-01-02 14:33:54.868546+00
1	train/accuracy	16540	1	2559	4	2027-01-02 14:33:54.868546+00
1	train/lr	16540	0.001	2560	4	2027-01-02 14:33:54.868546+00
1	train/loss	16560	3.400045545424439e-05	2561	4	2027-01-02 14:33:54.894261+00
1	train/accuracy	16560	1	2562	4	2027-01-02 14:33:54.894261+00
1	train/lr	16560	0.001	2563	4	2027-01-02 14:33:54.894261+00
1	train/loss	16580	3.3712274066110205e-05	2564	4	2027-01-02 14:33:54.915223+00
1	train/accuracy	16580	1	2565	4	2027-01-02 14:33:54.915223+00
1	train/lr	16580	0.001	2566	4	2027-01-02 14:33:54.915223+00
1	train/loss	16600	3.343858005287935e-05	2567	4	2027-01-02 14:33:54.938326+00
1	train/accuracy	16600	1	2568	4	2027-01-02 14:33:54.938326+00
1	train/lr	16600	0.001	2569	4	2027-01-02 14:33:54.938326+00
1	train/loss	16620	3.315844192708962e-05	2570	4	2027-01-02 14:33:54.959475+00
1	train/accuracy	16620	1	2571	4	2027-01-02 14:33:54.959475+00
1	train/lr	16620	0.001	2572	4	2027-01-02 14:33:54.959475+00
1	train/loss	16640	3.290808881563469e-05	2573	4	2027-01-02 14:33:54.980319+00
1	train/accuracy	16640	1	2574	4	2027-01-02 14:33:54.980319+00
1	train/lr	16640	0.001	2575	4	2027-01-02 14:33:54.980319+00
1	train/loss	18020	1.8766634397977486e-05	2780	4	2027-01-02 14:33:56.503955+00
1	train/accuracy	18020	1	2781	4	2027-01-02 14:33:56.503955+00
1	train/lr	18020	0.001	2782	4	2027-01-02 14:33:56.503955+00
1	train/loss	18040	1.860881671689185e-05	2783	4	2027-01-02 14:33:56.525575+00
1	train/accuracy	18040	1	2784	4	2027-01-02 14:33:56.525575+00
1	train/lr	18040	0.001	2785	4	2027-01-02 14:33:56.525575+00
1	train/loss	18060	1.8467104266204768e-05	2786	4	2027-01-02 14:33:56.549201+00
1	train/accuracy	18060	1	2787	4	2027-01-02 14:33:56.549201+00
1	train/lr	18060	0.001	2788	4	2027-01-02 14:33:56.549201+00
1	train/loss	16660	3.267061726939967e-05	2576	4	2027-01-02 14:33:55.002917+00
1	train/accuracy	16660	1	2577	4	2027-01-02 14:33:55.002917+00
1	train/lr	16660	0.001	2578	4	2027-01-02 14:33:55.002917+00
1	train/loss	16680	3.2409800169446226e-05	2579	4	2027-01-02 14:33:55.020008+00
1	train/accuracy	16680	1	2580	4	2027-01-02 14:33:55.020008+00
1	train/lr	16680	0.001	2581	4	2027-01-02 14:33:55.020008+00
1	train/loss	16700	3.2142538124254634e-05	2582	4	2027-01-02 14:33:55.039014+00
1	train/accuracy	16700	1	2583	4	2027-01-02 14:33:55.039014+00
1	train/lr	16700	0.001	2584	4	2027-01-02 14:33:55.039014+00
1	train/loss	16720	3.1878495197920405e-05	2585	4	2027-01-02 14:33:55.06298+00
1	train/accuracy	16720	1	2586	4	2027-01-02 14:33:55.06298+00
1	train/lr	16720	0.001	2587	4	2027-01-02 14:33:55.06298+00
1	train/loss	16740	3.1630554160897557e-05	2588	4	2027-01-02 14:33:55.083351+00
1	train/accuracy	16740	1	2589	4	2027-01-02 14:33:55.083351+00
1	train/lr	16740	0.001	2590	4	2027-01-02 14:33:55.083351+00
1	train/loss	16760	3.137939124119814e-05	2591	4	2027-01-02 14:33:55.106162+00
1	train/accuracy	16760	1	2592	4	2027-01-02 14:33:55.106162+00
1	train/lr	16760	0.001	2593	4	2027-01-02 14:33:55.106162+00
1	train/loss	16780	3.114271851476022e-05	2594	4	2027-01-02 14:33:55.128688+00
1	train/accuracy	16780	1	2595	4	2027-01-02 14:33:55.128688+00
1	train/lr	16780	0.001	2596	4	2027-01-02 14:33:55.128688+00
1	train/loss	16800	3.09116801026227e-05	2597	4	2027-01-02 14:33:55.149847+00
1	train/accuracy	16800	1	2598	4	2027-01-02 14:33:55.149847+00
1	train/lr	16800	0.001	2599	4	2027-01-02 14:33:55.149847+00
1	train/loss	16820	3.067017260297837e-05	2600	4	2027-01-02 14:33:55.173304+00
1	train/accuracy	16820	1	2601	4	2027-01-02 14:33:55.173304+00
1	train/lr	16820	0.001	2602	4	2027-01-02 14:33:55.173304+00
1	train/loss	16840	3.0442350567387325e-05	2603	4	2027-01-02 14:33:55.196553+00
1	train/accuracy	16840	1	2604	4	2027-01-02 14:33:55.196553+00
1	train/lr	16840	0.001	2605	4	2027-01-02 14:33:55.196553+00
1	train/loss	16860	3.022016483945712e-05	2606	4	2027-01-02 14:33:55.219021+00
1	train/accuracy	16860	1	2607	4	2027-01-02 14:33:55.219021+00
1	train/lr	16860	0.001	2608	4	2027-01-02 14:33:55.219021+00
1	train/loss	16880	2.9983485801863395e-05	2609	4	2027-01-02 14:33:55.240867+00
1	train/accuracy	16880	1	2610	4	2027-01-02 14:33:55.240867+00
1	train/lr	16880	0.001	2611	4	2027-01-02 14:33:55.240867+00
1	train/loss	16900	2.9743586483194833e-05	2612	4	2027-01-02 14:33:55.262431+00
1	train/accuracy	16900	1	2613	4	2027-01-02 14:33:55.262431+00
1	train/lr	16900	0.001	2614	4	2027-01-02 14:33:55.262431+00
1	train/loss	16920	2.9505293357518696e-05	2615	4	2027-01-02 14:33:55.286176+00
1	train/accuracy	16920	1	2616	4	2027-01-02 14:33:55.286176+00
1	train/lr	16920	0.001	2617	4	2027-01-02 14:33:55.286176+00
1	train/loss	16940	2.9280685324877323e-05	2618	4	2027-01-02 14:33:55.306337+00
1	train/accuracy	16940	1	2619	4	2027-01-02 14:33:55.306337+00
1	train/lr	16940	0.001	2620	4	2027-01-02 14:33:55.306337+00
1	train/loss	16960	2.9063322191066964e-05	2621	4	2027-01-02 14:33:55.329474+00
1	train/accuracy	16960	1	2622	4	2027-01-02 14:33:55.329474+00
1	train/lr	16960	0.001	2623	4	2027-01-02 14:33:55.329474+00
1	train/loss	16980	2.8843545024799186e-05	2624	4	2027-01-02 14:33:55.350633+00
1	train/accuracy	16980	1	2625	4	2027-01-02 14:33:55.350633+00
1	train/lr	16980	0.001	2626	4	2027-01-02 14:33:55.350633+00
1	train/loss	17000	2.861893581918618e-05	2627	4	2027-01-02 14:33:55.371954+00
1	train/accuracy	17000	1	2628	4	2027-01-02 14:33:55.371954+00
1	train/lr	17000	0.001	2629	4	2027-01-02 14:33:55.371954+00
1	train/loss	17020	2.8398349612828225e-05	2630	4	2027-01-02 14:33:55.395258+00
1	train/accuracy	17020	1	2631	4	2027-01-02 14:33:55.395258+00
1	train/lr	17020	0.001	2632	4	2027-01-02 14:33:55.395258+00
1	train/loss	17040	2.8176152497778547e-05	2633	4	2027-01-02 14:33:55.415905+00
1	train/accuracy	17040	1	2634	4	2027-01-02 14:33:55.415905+00
1	train/lr	17040	0.001	2635	4	2027-01-02 14:33:55.415905+00
1	train/loss	17060	2.7936240569857005e-05	2636	4	2027-01-02 14:33:55.439008+00
1	train/accuracy	17060	1	2637	4	2027-01-02 14:33:55.439008+00
1	train/lr	17060	0.001	2638	4	2027-01-02 14:33:55.439008+00
1	train/loss	17080	2.770035797155017e-05	2639	4	2027-01-02 14:33:55.460568+00
1	train/accuracy	17080	1	2640	4	2027-01-02 14:33:55.460568+00
1	train/lr	17080	0.001	2641	4	2027-01-02 14:33:55.460568+00
1	train/loss	17100	2.7454003881413537e-05	2642	4	2027-01-02 14:33:55.482428+00
1	train/accuracy	17100	1	2643	4	2027-01-02 14:33:55.482428+00
1	train/lr	17100	0.001	2644	4	2027-01-02 14:33:55.482428+00
1	train/loss	17120	2.723019502499286e-05	2645	4	2027-01-02 14:33:55.506266+00
1	train/accuracy	17120	1	2646	4	2027-01-02 14:33:55.506266+00
1	train/lr	17120	0.001	2647	4	2027-01-02 14:33:55.506266+00
1	train/loss	17140	2.699591783961775e-05	2648	4	2027-01-02 14:33:55.526673+00
1	train/accuracy	17140	1	2649	4	2027-01-02 14:33:55.526673+00
1	train/lr	17140	0.001	2650	4	2027-01-02 14:33:55.526673+00
1	train/loss	17160	2.6735073984465653e-05	2651	4	2027-01-02 14:33:55.551194+00
1	train/accuracy	17160	1	2652	4	2027-01-02 14:33:55.551194+00
1	train/lr	17160	0.001	2653	4	2027-01-02 14:33:55.551194+00
1	train/loss	17180	2.649515851535275e-05	2654	4	2027-01-02 14:33:55.572438+00
1	train/accuracy	17180	1	2655	4	2027-01-02 14:33:55.572438+00
1	train/lr	17180	0.001	2656	4	2027-01-02 14:33:55.572438+00
1	train/loss	17200	2.627698244076463e-05	2657	4	2027-01-02 14:33:55.593438+00
1	train/accuracy	17200	1	2658	4	2027-01-02 14:33:55.593438+00
1	train/lr	17200	0.001	2659	4	2027-01-02 14:33:55.593438+00
1	train/loss	17220	2.6065244404555193e-05	2660	4	2027-01-02 14:33:55.615225+00
1	train/accuracy	17220	1	2661	4	2027-01-02 14:33:55.615225+00
1	train/lr	17220	0.001	2662	4	2027-01-02 14:33:55.615225+00
1	train/loss	17240	2.58639731387151e-05	2663	4	2027-01-02 14:33:55.637037+00
1	train/accuracy	17240	1	2664	4	2027-01-02 14:33:55.637037+00
1	train/lr	17240	0.001	2665	4	2027-01-02 14:33:55.637037+00
1	train/loss	17260	2.5636937492264053e-05	2666	4	2027-01-02 14:33:55.659518+00
1	train/accuracy	17260	1	2667	4	2027-01-02 14:33:55.659518+00
1	train/lr	17260	0.001	2668	4	2027-01-02 14:33:55.659518+00
1	train/loss	17280	2.5424391832825063e-05	2669	4	2027-01-02 14:33:55.681511+00
1	train/accuracy	17280	1	2670	4	2027-01-02 14:33:55.681511+00
1	train/lr	17280	0.001	2671	4	2027-01-02 14:33:55.681511+00
1	train/loss	17300	2.519252376794464e-05	2672	4	2027-01-02 14:33:55.701643+00
1	train/accuracy	17300	1	2673	4	2027-01-02 14:33:55.701643+00
1	train/lr	17300	0.001	2674	4	2027-01-02 14:33:55.701643+00
1	train/loss	17320	2.4978366383265893e-05	2675	4	2027-01-02 14:33:55.722998+00
1	train/accuracy	17320	1	2676	4	2027-01-02 14:33:55.722998+00
1	train/lr	17320	0.001	2677	4	2027-01-02 14:33:55.722998+00
1	train/loss	17340	2.478836163437041e-05	2678	4	2027-01-02 14:33:55.743597+00
1	train/accuracy	17340	1	2679	4	2027-01-02 14:33:55.743597+00
1	train/lr	17340	0.001	2680	4	2027-01-02 14:33:55.743597+00
1	train/loss	17360	2.4594330139163158e-05	2681	4	2027-01-02 14:33:55.766423+00
1	train/accuracy	17360	1	2682	4	2027-01-02 14:33:55.766423+00
1	train/lr	17360	0.001	2683	4	2027-01-02 14:33:55.766423+00
1	train/loss	17380	2.4390636361210233e-05	2684	4	2027-01-02 14:33:55.78728+00
1	train/accuracy	17380	1	2685	4	2027-01-02 14:33:55.78728+00
1	train/lr	17380	0.001	2686	4	2027-01-02 14:33:55.78728+00
1	train/loss	17400	2.4199825159368283e-05	2687	4	2027-01-02 14:33:55.808474+00
1	train/accuracy	17400	1	2688	4	2027-01-02 14:33:55.808474+00
1	train/lr	17400	0.001	2689	4	2027-01-02 14:33:55.808474+00
1	train/loss	17420	2.3999349918011757e-05	2690	4	2027-01-02 14:33:55.830157+00
1	train/accuracy	17420	1	2691	4	2027-01-02 14:33:55.830157+00
1	train/lr	17420	0.001	2692	4	2027-01-02 14:33:55.830157+00
1	train/loss	17440	2.3809340643151085e-05	2693	4	2027-01-02 14:33:55.855342+00
1	train/accuracy	17440	1	2694	4	2027-01-02 14:33:55.855342+00
1	train/lr	17440	0.001	2695	4	2027-01-02 14:33:55.855342+00
1	train/loss	17460	2.3622550676113736e-05	2696	4	2027-01-02 14:33:55.879115+00
1	train/accuracy	17460	1	2697	4	2027-01-02 14:33:55.879115+00
1	train/lr	17460	0.001	2698	4	2027-01-02 14:33:55.879115+00
1	train/loss	17480	2.34413976274199e-05	2699	4	2027-01-02 14:33:55.901127+00
1	train/accuracy	17480	1	2700	4	2027-01-02 14:33:55.901127+00
1	train/lr	17480	0.001	2701	4	2027-01-02 14:33:55.901127+00
1	train/loss	17500	2.3248970775069677e-05	2702	4	2027-01-02 14:33:55.92124+00
1	train/accuracy	17500	1	2703	4	2027-01-02 14:33:55.92124+00
1	train/lr	17500	0.001	2704	4	2027-01-02 14:33:55.92124+00
1	train/loss	17520	2.3051714051873843e-05	2705	4	2027-01-02 14:33:55.942235+00
1	train/accuracy	17520	1	2706	4	2027-01-02 14:33:55.942235+00
1	train/lr	17520	0.001	2707	4	2027-01-02 14:33:55.942235+00
1	train/loss	17540	2.2863310609357148e-05	2708	4	2027-01-02 14:33:55.963552+00
1	train/accuracy	17540	1	2709	4	2027-01-02 14:33:55.963552+00
1	train/lr	17540	0.001	2710	4	2027-01-02 14:33:55.963552+00
1	train/loss	17560	2.268779111161037e-05	2711	4	2027-01-02 14:33:55.985562+00
1	train/accuracy	17560	1	2712	4	2027-01-02 14:33:55.985562+00
1	train/lr	17560	0.001	2713	4	2027-01-02 14:33:55.985562+00
1	train/loss	17580	2.250019352115143e-05	2714	4	2027-01-02 14:33:56.007073+00
1	train/accuracy	17580	1	2715	4	2027-01-02 14:33:56.007073+00
1	train/lr	17580	0.001	2716	4	2027-01-02 14:33:56.007073+00
1	train/loss	17600	2.2320647668275466e-05	2717	4	2027-01-02 14:33:56.028332+00
1	train/accuracy	17600	1	2718	4	2027-01-02 14:33:56.028332+00
1	train/lr	17600	0.001	2719	4	2027-01-02 14:33:56.028332+00
1	train/loss	17620	2.2136269000218425e-05	2720	4	2027-01-02 14:33:56.051725+00
1	train/accuracy	17620	1	2721	4	2027-01-02 14:33:56.051725+00
1	train/lr	17620	0.001	2722	4	2027-01-02 14:33:56.051725+00
1	train/loss	17640	2.1955111614141282e-05	2723	4	2027-01-02 14:33:56.073641+00
1	train/accuracy	17640	1	2724	4	2027-01-02 14:33:56.073641+00
1	train/lr	17640	0.001	2725	4	2027-01-02 14:33:56.073641+00
1	train/loss	17660	2.1777979810622128e-05	2726	4	2027-01-02 14:33:56.093862+00
1	train/accuracy	17660	1	2727	4	2027-01-02 14:33:56.093862+00
1	train/lr	17660	0.001	2728	4	2027-01-02 14:33:56.093862+00
1	train/loss	17680	2.1594405822611407e-05	2729	4	2027-01-02 14:33:56.116367+00
1	train/accuracy	17680	1	2730	4	2027-01-02 14:33:56.116367+00
1	train/lr	17680	0.001	2731	4	2027-01-02 14:33:56.116367+00
1	train/loss	17700	2.141163691101463e-05	2732	4	2027-01-02 14:33:56.137402+00
1	train/accuracy	17700	1	2733	4	2027-01-02 14:33:56.137402+00
1	train/lr	17700	0.001	2734	4	2027-01-02 14:33:56.137402+00
1	train/loss	17720	2.1240138863347694e-05	2735	4	2027-01-02 14:33:56.159188+00
1	train/accuracy	17720	1	2736	4	2027-01-02 14:33:56.159188+00
1	train/lr	17720	0.001	2737	4	2027-01-02 14:33:56.159188+00
1	train/loss	17740	2.1074275733366375e-05	2738	4	2027-01-02 14:33:56.18003+00
1	train/accuracy	17740	1	2739	4	2027-01-02 14:33:56.18003+00
1	train/lr	17740	0.001	2740	4	2027-01-02 14:33:56.18003+00
1	train/loss	17760	2.0887477125745283e-05	2741	4	2027-01-02 14:33:56.200499+00
1	train/accuracy	17760	1	2742	4	2027-01-02 14:33:56.200499+00
1	train/lr	17760	0.001	2743	4	2027-01-02 14:33:56.200499+00
1	train/loss	17780	2.0714365774281488e-05	2744	4	2027-01-02 14:33:56.224388+00
1	train/accuracy	17780	1	2745	4	2027-01-02 14:33:56.224388+00
1	train/lr	17780	0.001	2746	4	2027-01-02 14:33:56.224388+00
1	train/loss	17800	2.054286319604044e-05	2747	4	2027-01-02 14:33:56.246573+00
1	train/accuracy	17800	1	2748	4	2027-01-02 14:33:56.246573+00
1	train/lr	17800	0.001	2749	4	2027-01-02 14:33:56.246573+00
1	train/loss	17820	2.0386659008485786e-05	2750	4	2027-01-02 14:33:56.267121+00
1	train/accuracy	17820	1	2751	4	2027-01-02 14:33:56.267121+00
1	train/lr	17820	0.001	2752	4	2027-01-02 14:33:56.267121+00
1	train/loss	17840	2.0214351547789756e-05	2753	4	2027-01-02 14:33:56.289279+00
1	train/accuracy	17840	1	2754	4	2027-01-02 14:33:56.289279+00
1	train/lr	17840	0.001	2755	4	2027-01-02 14:33:56.289279+00
1	train/loss	17860	2.005331690636037e-05	2756	4	2027-01-02 14:33:56.310369+00
1	train/accuracy	17860	1	2757	4	2027-01-02 14:33:56.310369+00
1	train/lr	17860	0.001	2758	4	2027-01-02 14:33:56.310369+00
1	train/loss	17880	1.988422994374277e-05	2759	4	2027-01-02 14:33:56.336253+00
1	train/accuracy	17880	1	2760	4	2027-01-02 14:33:56.336253+00
1	train/lr	17880	0.001	2761	4	2027-01-02 14:33:56.336253+00
1	train/loss	17900	1.9703064104127457e-05	2762	4	2027-01-02 14:33:56.357589+00
1	train/accuracy	17900	1	2763	4	2027-01-02 14:33:56.357589+00
1	train/lr	17900	0.001	2764	4	2027-01-02 14:33:56.357589+00
1	train/loss	17920	1.9545249371602137e-05	2765	4	2027-01-02 14:33:56.380217+00
1	train/accuracy	17920	1	2766	4	2027-01-02 14:33:56.380217+00
1	train/lr	17920	0.001	2767	4	2027-01-02 14:33:56.380217+00
1	train/loss	17940	1.940192716752741e-05	2768	4	2027-01-02 14:33:56.400697+00
1	train/accuracy	17940	1	2769	4	2027-01-02 14:33:56.400697+00
1	train/lr	17940	0.001	2770	4	2027-01-02 14:33:56.400697+00
1	train/loss	17960	1.925135771061279e-05	2771	4	2027-01-02 14:33:56.423042+00
1	train/accuracy	17960	1	2772	4	2027-01-02 14:33:56.423042+00
1	train/lr	17960	0.001	2773	4	2027-01-02 14:33:56.423042+00
1	train/loss	17980	1.9091930863009406e-05	2774	4	2027-01-02 14:33:56.443716+00
1	train/accuracy	17980	1	2775	4	2027-01-02 14:33:56.443716+00
1	train/lr	17980	0.001	2776	4	2027-01-02 14:33:56.443716+00
1	train/loss	18000	1.8926062228818386e-05	2777	4	2027-01-02 14:33:56.47231+00
1	train/accuracy	18000	1	2778	4	2027-01-02 14:33:56.47231+00
1	train/lr	18000	0.001	2779	4	2027-01-02 14:33:56.47231+00
1	train/loss	1	0.6797106266021729	2789	5	2027-01-02 14:34:01.18379+00
1	train/accuracy	1	0.625	2790	5	2027-01-02 14:34:01.18379+00
1	train/lr	1	0.0003	2791	5	2027-01-02 14:34:01.18379+00
1	train/loss	2	0.8258414268493652	2792	5	2027-01-02 14:34:01.18869+00
1	train/accuracy	2	0.375	2793	5	2027-01-02 14:34:01.18869+00
1	train/lr	2	0.0003	2794	5	2027-01-02 14:34:01.18869+00
1	train/loss	3	0.6975510120391846	2795	5	2027-01-02 14:34:01.190222+00
1	train/accuracy	3	0.5	2796	5	2027-01-02 14:34:01.190222+00
1	train/lr	3	0.0003	2797	5	2027-01-02 14:34:01.190222+00
1	train/loss	4	0.7652630805969238	2798	5	2027-01-02 14:34:01.190882+00
1	train/accuracy	4	0.5	2799	5	2027-01-02 14:34:01.190882+00
1	train/lr	4	0.0003	2800	5	2027-01-02 14:34:01.190882+00
1	train/loss	5	0.8023294448852539	2801	5	2027-01-02 14:34:01.192013+00
1	train/accuracy	5	0.4	2802	5	2027-01-02 14:34:01.192013+00
1	train/lr	5	0.0003	2803	5	2027-01-02 14:34:01.192013+00
1	train/loss	6	0.5459575057029724	2804	5	2027-01-02 14:34:01.194156+00
1	train/accuracy	6	0.75	2805	5	2027-01-02 14:34:01.194156+00
1	train/lr	6	0.0003	2806	5	2027-01-02 14:34:01.194156+00
1	train/loss	7	0.8855946063995361	2807	5	2027-01-02 14:34:01.195098+00
1	train/accuracy	7	0.25	2808	5	2027-01-02 14:34:01.195098+00
1	train/lr	7	0.0003	2809	5	2027-01-02 14:34:01.195098+00
1	train/loss	8	0.8819430470466614	2810	5	2027-01-02 14:34:01.19626+00
1	train/accuracy	8	0.375	2811	5	2027-01-02 14:34:01.19626+00
1	train/lr	8	0.0003	2812	5	2027-01-02 14:34:01.19626+00
1	train/loss	9	0.7396597266197205	2813	5	2027-01-02 14:34:01.197333+00
1	train/accuracy	9	0.5	2814	5	2027-01-02 14:34:01.197333+00
1	train/lr	9	0.0003	2815	5	2027-01-02 14:34:01.197333+00
1	train/loss	10	0.6495879650115967	2816	5	2027-01-02 14:34:01.198373+00
1	train/accuracy	10	0.6	2817	5	2027-01-02 14:34:01.198373+00
1	train/lr	10	0.0003	2818	5	2027-01-02 14:34:01.198373+00
1	train/loss	11	0.6821302175521851	2819	5	2027-01-02 14:34:01.200253+00
1	train/accuracy	11	0.5	2820	5	2027-01-02 14:34:01.200253+00
1	train/lr	11	0.0003	2821	5	2027-01-02 14:34:01.200253+00
1	train/loss	12	0.8259154558181763	2822	5	2027-01-02 14:34:01.200997+00
1	train/accuracy	12	0.375	2823	5	2027-01-02 14:34:01.200997+00
1	train/lr	12	0.0003	2824	5	2027-01-02 14:34:01.200997+00
1	train/loss	13	0.9402889013290405	2825	5	2027-01-02 14:34:01.20213+00
1	train/accuracy	13	0.25	2826	5	2027-01-02 14:34:01.20213+00
1	train/lr	13	0.0003	2827	5	2027-01-02 14:34:01.20213+00
1	train/loss	14	0.644590437412262	2828	5	2027-01-02 14:34:01.202888+00
1	train/accuracy	14	0.625	2829	5	2027-01-02 14:34:01.202888+00
1	train/lr	14	0.0003	2830	5	2027-01-02 14:34:01.202888+00
1	train/loss	15	0.5719368934631348	2831	5	2027-01-02 14:34:01.204264+00
1	train/accuracy	15	0.8	2832	5	2027-01-02 14:34:01.204264+00
1	train/lr	15	0.0003	2833	5	2027-01-02 14:34:01.204264+00
1	train/loss	16	0.7367631793022156	2834	5	2027-01-02 14:34:01.205326+00
1	train/accuracy	16	0.5	2835	5	2027-01-02 14:34:01.205326+00
1	train/lr	16	0.0003	2836	5	2027-01-02 14:34:01.205326+00
1	train/loss	17	0.6325899958610535	2837	5	2027-01-02 14:34:01.206256+00
1	train/accuracy	17	0.625	2838	5	2027-01-02 14:34:01.206256+00
1	train/lr	17	0.0003	2839	5	2027-01-02 14:34:01.206256+00
1	train/loss	18	0.9638654589653015	2840	5	2027-01-02 14:34:01.207494+00
1	train/accuracy	18	0.125	2841	5	2027-01-02 14:34:01.207494+00
1	train/lr	18	0.0003	2842	5	2027-01-02 14:34:01.207494+00
1	train/loss	19	0.6753930449485779	2843	5	2027-01-02 14:34:01.208427+00
1	train/accuracy	19	0.625	2844	5	2027-01-02 14:34:01.208427+00
1	train/lr	19	0.0003	2845	5	2027-01-02 14:34:01.208427+00
1	train/loss	20	0.6906455039978028	2846	5	2027-01-02 14:34:01.209138+00
1	train/accuracy	20	0.6	2847	5	2027-01-02 14:34:01.209138+00
1	train/lr	20	0.0003	2848	5	2027-01-02 14:34:01.209138+00
1	train/loss	21	0.794600784778595	2849	5	2027-01-02 14:34:01.210598+00
1	train/accuracy	21	0.375	2850	5	2027-01-02 14:34:01.210598+00
1	train/lr	21	0.0003	2851	5	2027-01-02 14:34:01.210598+00
1	train/loss	22	0.6437339186668396	2852	5	2027-01-02 14:34:01.211608+00
1	train/accuracy	22	0.625	2853	5	2027-01-02 14:34:01.211608+00
1	train/lr	22	0.0003	2854	5	2027-01-02 14:34:01.211608+00
1	train/loss	23	0.8115653991699219	2855	5	2027-01-02 14:34:01.212531+00
1	train/accuracy	23	0.375	2856	5	2027-01-02 14:34:01.212531+00
1	train/lr	23	0.0003	2857	5	2027-01-02 14:34:01.212531+00
1	train/loss	24	0.75636887550354	2858	5	2027-01-02 14:34:01.213442+00
1	train/accuracy	24	0.5	2859	5	2027-01-02 14:34:01.213442+00
1	train/lr	24	0.0003	2860	5	2027-01-02 14:34:01.213442+00
1	train/loss	25	0.6819951057434082	2861	5	2027-01-02 14:34:01.214347+00
1	train/accuracy	25	0.6	2862	5	2027-01-02 14:34:01.214347+00
1	train/lr	25	0.0003	2863	5	2027-01-02 14:34:01.214347+00
1	train/loss	26	0.834915816783905	2864	5	2027-01-02 14:34:01.21668+00
1	train/accuracy	26	0.375	2865	5	2027-01-02 14:34:01.21668+00
1	train/lr	26	0.0003	2866	5	2027-01-02 14:34:01.21668+00
1	train/loss	27	0.7095038294792175	2867	5	2027-01-02 14:34:01.218035+00
1	train/accuracy	27	0.5	2868	5	2027-01-02 14:34:01.218035+00
1	train/lr	27	0.0003	2869	5	2027-01-02 14:34:01.218035+00
1	train/loss	28	0.7368721961975098	2870	5	2027-01-02 14:34:01.219104+00
1	train/accuracy	28	0.5	2871	5	2027-01-02 14:34:01.219104+00
1	train/lr	28	0.0003	2872	5	2027-01-02 14:34:01.219104+00
1	train/loss	29	0.8300987482070923	2873	5	2027-01-02 14:34:01.220201+00
1	train/accuracy	29	0.375	2874	5	2027-01-02 14:34:01.220201+00
1	train/lr	29	0.0003	2875	5	2027-01-02 14:34:01.220201+00
1	train/loss	30	0.5000767230987548	2876	5	2027-01-02 14:34:01.22159+00
1	train/accuracy	30	0.8	2877	5	2027-01-02 14:34:01.22159+00
1	train/lr	30	0.0003	2878	5	2027-01-02 14:34:01.22159+00
1	train/loss	31	0.8153284788131714	2879	5	2027-01-02 14:34:01.223002+00
1	train/accuracy	31	0.375	2880	5	2027-01-02 14:34:01.223002+00
1	train/lr	31	0.0003	2881	5	2027-01-02 14:34:01.223002+00
1	train/loss	32	0.6597094535827637	2882	5	2027-01-02 14:34:01.224105+00
1	train/accuracy	32	0.625	2883	5	2027-01-02 14:34:01.224105+00
1	train/lr	32	0.0003	2884	5	2027-01-02 14:34:01.224105+00
1	train/loss	33	0.6866940259933472	2885	5	2027-01-02 14:34:01.2252+00
1	train/accuracy	33	0.5	2886	5	2027-01-02 14:34:01.2252+00
1	train/lr	33	0.0003	2887	5	2027-01-02 14:34:01.2252+00
1	train/loss	34	0.7510470747947693	2888	5	2027-01-02 14:34:01.226319+00
1	train/accuracy	34	0.5	2889	5	2027-01-02 14:34:01.226319+00
1	train/lr	34	0.0003	2890	5	2027-01-02 14:34:01.226319+00
1	train/loss	35	0.8039520263671875	2891	5	2027-01-02 14:34:01.227843+00
1	train/accuracy	35	0.4	2892	5	2027-01-02 14:34:01.227843+00
1	train/lr	35	0.0003	2893	5	2027-01-02 14:34:01.227843+00
1	train/loss	36	0.6750343441963196	2894	5	2027-01-02 14:34:01.229192+00
1	train/accuracy	36	0.625	2895	5	2027-01-02 14:34:01.229192+00
1	train/lr	36	0.0003	2896	5	2027-01-02 14:34:01.229192+00
1	train/loss	37	0.7811498641967773	2897	5	2027-01-02 14:34:01.232403+00
1	train/accuracy	37	0.375	2898	5	2027-01-02 14:34:01.232403+00
1	train/lr	37	0.0003	2899	5	2027-01-02 14:34:01.232403+00
1	train/loss	38	0.724213182926178	2900	5	2027-01-02 14:34:01.233425+00
1	train/accuracy	38	0.5	2901	5	2027-01-02 14:34:01.233425+00
1	train/lr	38	0.0003	2902	5	2027-01-02 14:34:01.233425+00
1	train/loss	39	0.9036769866943359	2903	5	2027-01-02 14:34:01.234798+00
1	train/accuracy	39	0.25	2904	5	2027-01-02 14:34:01.234798+00
1	train/lr	39	0.0003	2905	5	2027-01-02 14:34:01.234798+00
1	train/loss	40	0.5168455600738525	2906	5	2027-01-02 14:34:01.23615+00
1	train/accuracy	40	0.8	2907	5	2027-01-02 14:34:01.23615+00
1	train/lr	40	0.0003	2908	5	2027-01-02 14:34:01.23615+00
1	train/loss	41	0.9577207565307617	2909	5	2027-01-02 14:34:01.237479+00
1	train/accuracy	41	0.125	2910	5	2027-01-02 14:34:01.237479+00
1	train/lr	41	0.0003	2911	5	2027-01-02 14:34:01.237479+00
1	train/loss	42	0.7996622920036316	2912	5	2027-01-02 14:34:01.238462+00
1	train/accuracy	42	0.375	2913	5	2027-01-02 14:34:01.238462+00
1	train/lr	42	0.0003	2914	5	2027-01-02 14:34:01.238462+00
1	train/loss	43	0.7573574781417847	2915	5	2027-01-02 14:34:01.239419+00
1	train/accuracy	43	0.5	2916	5	2027-01-02 14:34:01.239419+00
1	train/lr	43	0.0003	2917	5	2027-01-02 14:34:01.239419+00
1	train/loss	44	0.6294130682945251	2918	5	2027-01-02 14:34:01.240315+00
1	train/accuracy	44	0.625	2919	5	2027-01-02 14:34:01.240315+00
1	train/lr	44	0.0003	2920	5	2027-01-02 14:34:01.240315+00
1	train/loss	45	0.40934133529663086	2921	5	2027-01-02 14:34:01.241388+00
1	train/accuracy	45	1	2922	5	2027-01-02 14:34:01.241388+00
1	train/lr	45	0.0003	2923	5	2027-01-02 14:34:01.241388+00
1	train/loss	46	0.8994002342224121	2924	5	2027-01-02 14:34:01.242746+00
1	train/accuracy	46	0.25	2925	5	2027-01-02 14:34:01.242746+00
1	train/lr	46	0.0003	2926	5	2027-01-02 14:34:01.242746+00
1	train/loss	47	0.7253459095954895	2927	5	2027-01-02 14:34:01.243709+00
1	train/accuracy	47	0.5	2928	5	2027-01-02 14:34:01.243709+00
1	train/lr	47	0.0003	2929	5	2027-01-02 14:34:01.243709+00
1	train/loss	48	0.5517743825912476	2930	5	2027-01-02 14:34:01.244704+00
1	train/accuracy	48	0.75	2931	5	2027-01-02 14:34:01.244704+00
1	train/lr	48	0.0003	2932	5	2027-01-02 14:34:01.244704+00
1	train/loss	49	0.8043569922447205	2933	5	2027-01-02 14:34:01.245682+00
1	train/accuracy	49	0.375	2934	5	2027-01-02 14:34:01.245682+00
1	train/lr	49	0.0003	2935	5	2027-01-02 14:34:01.245682+00
1	train/loss	50	0.6553771495819092	2936	5	2027-01-02 14:34:01.246965+00
1	train/accuracy	50	0.6	2937	5	2027-01-02 14:34:01.246965+00
1	train/lr	50	0.0003	2938	5	2027-01-02 14:34:01.246965+00
1	train/loss	51	0.9656621813774109	2939	5	2027-01-02 14:34:01.248252+00
1	train/accuracy	51	0.125	2940	5	2027-01-02 14:34:01.248252+00
1	train/lr	51	0.0003	2941	5	2027-01-02 14:34:01.248252+00
1	train/loss	52	0.708645224571228	2942	5	2027-01-02 14:34:01.249217+00
1	train/accuracy	52	0.5	2943	5	2027-01-02 14:34:01.249217+00
1	train/lr	52	0.0003	2944	5	2027-01-02 14:34:01.249217+00
1	train/loss	53	0.5532398819923401	2945	5	2027-01-02 14:34:01.250161+00
1	train/accuracy	53	0.75	2946	5	2027-01-02 14:34:01.250161+00
1	train/lr	53	0.0003	2947	5	2027-01-02 14:34:01.250161+00
1	train/loss	54	0.762607753276825	2948	5	2027-01-02 14:34:01.251097+00
1	train/accuracy	54	0.5	2949	5	2027-01-02 14:34:01.251097+00
1	train/lr	54	0.0003	2950	5	2027-01-02 14:34:01.251097+00
1	train/loss	55	0.6288142681121827	2951	5	2027-01-02 14:34:01.252241+00
1	train/accuracy	55	0.6	2952	5	2027-01-02 14:34:01.252241+00
1	train/lr	55	0.0003	2953	5	2027-01-02 14:34:01.252241+00
1	train/loss	56	0.778489887714386	2954	5	2027-01-02 14:34:01.253716+00
1	train/accuracy	56	0.375	2955	5	2027-01-02 14:34:01.253716+00
1	train/lr	56	0.0003	2956	5	2027-01-02 14:34:01.253716+00
1	train/loss	57	0.8857187032699585	2957	5	2027-01-02 14:34:01.254607+00
1	train/accuracy	57	0.25	2958	5	2027-01-02 14:34:01.254607+00
1	train/lr	57	0.0003	2959	5	2027-01-02 14:34:01.254607+00
1	train/loss	58	0.6463416218757629	2960	5	2027-01-02 14:34:01.255589+00
1	train/accuracy	58	0.625	2961	5	2027-01-02 14:34:01.255589+00
1	train/lr	58	0.0003	2962	5	2027-01-02 14:34:01.255589+00
1	train/loss	59	0.7508211135864258	2963	5	2027-01-02 14:34:01.256555+00
1	train/accuracy	59	0.5	2964	5	2027-01-02 14:34:01.256555+00
1	train/lr	59	0.0003	2965	5	2027-01-02 14:34:01.256555+00
1	train/loss	60	0.5022899627685546	2966	5	2027-01-02 14:34:01.257775+00
1	train/accuracy	60	0.8	2967	5	2027-01-02 14:34:01.257775+00
1	train/lr	60	0.0003	2968	5	2027-01-02 14:34:01.257775+00
1	train/loss	61	0.6639212965965271	2969	5	2027-01-02 14:34:01.259165+00
1	train/accuracy	61	0.625	2970	5	2027-01-02 14:34:01.259165+00
1	train/lr	61	0.0003	2971	5	2027-01-02 14:34:01.259165+00
1	train/loss	62	0.8330292701721191	2972	5	2027-01-02 14:34:01.260158+00
1	train/accuracy	62	0.25	2973	5	2027-01-02 14:34:01.260158+00
1	train/lr	62	0.0003	2974	5	2027-01-02 14:34:01.260158+00
1	train/loss	63	0.7440248727798462	2975	5	2027-01-02 14:34:01.261135+00
1	train/accuracy	63	0.5	2976	5	2027-01-02 14:34:01.261135+00
1	train/lr	63	0.0003	2977	5	2027-01-02 14:34:01.261135+00
1	train/loss	64	0.738372266292572	2978	5	2027-01-02 14:34:01.262149+00
1	train/accuracy	64	0.5	2979	5	2027-01-02 14:34:01.262149+00
1	train/lr	64	0.0003	2980	5	2027-01-02 14:34:01.262149+00
1	train/loss	65	0.6206803321838379	2981	5	2027-01-02 14:34:01.263401+00
1	train/accuracy	65	0.6	2982	5	2027-01-02 14:34:01.263401+00
1	train/lr	65	0.0003	2983	5	2027-01-02 14:34:01.263401+00
1	train/loss	66	0.6483007669448853	2984	5	2027-01-02 14:34:01.26467+00
1	train/accuracy	66	0.625	2985	5	2027-01-02 14:34:01.26467+00
1	train/lr	66	0.0003	2986	5	2027-01-02 14:34:01.26467+00
1	train/loss	67	0.7771822214126587	2987	5	2027-01-02 14:34:01.265613+00
1	train/accuracy	67	0.375	2988	5	2027-01-02 14:34:01.265613+00
1	train/lr	67	0.0003	2989	5	2027-01-02 14:34:01.265613+00
1	train/loss	68	0.6600401401519775	2990	5	2027-01-02 14:34:01.266556+00
1	train/accuracy	68	0.625	2991	5	2027-01-02 14:34:01.266556+00
1	train/lr	68	0.0003	2992	5	2027-01-02 14:34:01.266556+00
1	train/loss	69	0.8712750673294067	2993	5	2027-01-02 14:34:01.267563+00
1	train/accuracy	69	0.25	2994	5	2027-01-02 14:34:01.267563+00
1	train/lr	69	0.0003	2995	5	2027-01-02 14:34:01.267563+00
1	train/loss	70	0.6439733028411865	2996	5	2027-01-02 14:34:01.268703+00
1	train/accuracy	70	0.6	2997	5	2027-01-02 14:34:01.268703+00
1	train/lr	70	0.0003	2998	5	2027-01-02 14:34:01.268703+00
1	train/loss	71	0.6264533400535583	2999	5	2027-01-02 14:34:01.269816+00
1	train/accuracy	71	0.625	3000	5	2027-01-02 14:34:01.269816+00
1	train/lr	71	0.0003	3001	5	2027-01-02 14:34:01.269816+00
1	train/loss	72	0.7690901756286621	3002	5	2027-01-02 14:34:01.270808+00
1	train/accuracy	72	0.375	3003	5	2027-01-02 14:34:01.270808+00
1	train/lr	72	0.0003	3004	5	2027-01-02 14:34:01.270808+00
1	train/loss	73	0.7175179719924927	3005	5	2027-01-02 14:34:01.27295+00
1	train/accuracy	73	0.5	3006	5	2027-01-02 14:34:01.27295+00
1	train/lr	73	0.0003	3007	5	2027-01-02 14:34:01.27295+00
1	train/loss	74	0.7998855113983154	3008	5	2027-01-02 14:34:01.273969+00
1	train/accuracy	74	0.375	3009	5	2027-01-02 14:34:01.273969+00
1	train/lr	74	0.0003	3010	5	2027-01-02 14:34:01.273969+00
1	train/loss	75	0.7015040874481201	3011	5	2027-01-02 14:34:01.275101+00
1	train/accuracy	75	0.6	3012	5	2027-01-02 14:34:01.275101+00
1	train/lr	75	0.0003	3013	5	2027-01-02 14:34:01.275101+00
1	train/loss	76	0.7125110030174255	3014	5	2027-01-02 14:34:01.276606+00
1	train/accuracy	76	0.5	3015	5	2027-01-02 14:34:01.276606+00
1	train/lr	76	0.0003	3016	5	2027-01-02 14:34:01.276606+00
1	train/loss	77	0.7722185850143433	3017	5	2027-01-02 14:34:01.277923+00
1	train/accuracy	77	0.375	3018	5	2027-01-02 14:34:01.277923+00
1	train/lr	77	0.0003	3019	5	2027-01-02 14:34:01.277923+00
1	train/loss	78	0.6524678468704224	3020	5	2027-01-02 14:34:01.279216+00
1	train/accuracy	78	0.625	3021	5	2027-01-02 14:34:01.279216+00
1	train/lr	78	0.0003	3022	5	2027-01-02 14:34:01.279216+00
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
4bbf719de27d727aed036d7ebd12f9e3018d267de1c59bce6010bd9ce6e30773	link	c27dc09ecddd871ea7d1028c91a83083cf1f826925cd4f9d3671b9e644ed039a	2027-01-03 02:33:12.454094+00
\.


--
-- Data for Name: pods; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.pods (id, job_key, first_attempt_id, attempt_id, index, ranks, gpus, node, sight, avoid, waits_for, address, launched, has_finished, is_unreachable, is_given_up, heard_at, heard_since, silent_at, retired_at, stopping_since, removed_at, is_spare, created_at) FROM stdin;
k78kk643b2-1-0	1	k78kk643b2-1	k78kk643b2-1	0	1	0	\N	running	[]	\N	{"ip": "127.0.0.1", "host": "127.0.0.1", "pingPort": 43215, "masterPort": 60335, "supervisorPort": 46715}	t	f	f	f	2027-01-02 14:33:17.659631+00	2027-01-02 14:33:14.624238+00	2027-01-02 14:33:32.659631+00	2027-01-02 14:33:19.845252+00	2027-01-02 14:33:20.28474+00	2027-01-02 14:33:20.483257+00	f	2027-01-02 14:33:14.198331+00
qhqz29k2bk-1-0	4	qhqz29k2bk-1	qhqz29k2bk-1	0	1	0	\N	running	[]	\N	{"ip": "127.0.0.1", "host": "127.0.0.1", "pingPort": 56281, "masterPort": 46583, "supervisorPort": 40597}	t	t	f	f	2027-01-02 14:33:56.609573+00	2027-01-02 14:33:34.646758+00	2027-01-02 14:34:11.609573+00	2027-01-02 14:33:56.652099+00	2027-01-02 14:33:56.956701+00	2027-01-02 14:33:57.155678+00	f	2027-01-02 14:33:34.25525+00
qzqq5zzsjw-1-0	2	qzqq5zzsjw-1	qzqq5zzsjw-1	0	2	0	\N	running	[]	\N	{"ip": "127.0.0.1", "host": "127.0.0.1", "pingPort": 38994, "masterPort": 41521, "supervisorPort": 53251}	t	f	f	f	2027-01-02 14:33:24.314399+00	2027-01-02 14:33:21.274982+00	2027-01-02 14:33:39.314399+00	2027-01-02 14:33:25.529775+00	2027-01-02 14:33:26.095477+00	2027-01-02 14:33:26.296949+00	f	2027-01-02 14:33:20.913971+00
p978n2rnwc-1-0	5	p978n2rnwc-1	p978n2rnwc-1	0	1	0	\N	succeeded	[]	\N	{"ip": "127.0.0.1", "host": "127.0.0.1", "pingPort": 41373, "masterPort": 36249, "supervisorPort": 47903}	t	t	f	f	2027-01-02 14:33:59.174587+00	2027-01-02 14:33:59.133298+00	2027-01-02 14:34:14.174588+00	2027-01-02 14:34:01.766243+00	\N	2027-01-02 14:34:01.965608+00	f	2027-01-02 14:33:58.719582+00
fmpfcmh72w-1-0	3	fmpfcmh72w-1	fmpfcmh72w-1	0	1	0	\N	running	[]	\N	{"ip": "127.0.0.1", "host": "127.0.0.1", "pingPort": 59609, "masterPort": 45943, "supervisorPort": 52145}	t	f	f	f	2027-01-02 14:33:33.027724+00	2027-01-02 14:33:26.974803+00	2027-01-02 14:33:48.027724+00	2027-01-02 14:33:28.109926+00	2027-01-02 14:33:33.246023+00	2027-01-02 14:33:33.716498+00	f	2027-01-02 14:33:26.616062+00
r4b325vdcc-1-0	7	r4b325vdcc-1	r4b325vdcc-1	0	2	0	\N	succeeded	[]	\N	{"ip": "127.0.0.1", "host": "127.0.0.1", "pingPort": 50467, "masterPort": 58681, "supervisorPort": 51237}	t	t	f	f	2027-01-02 14:34:02.521176+00	2027-01-02 14:34:02.492924+00	2027-01-02 14:34:17.521176+00	2027-01-02 14:34:05.179148+00	\N	2027-01-02 14:34:05.374681+00	f	2027-01-02 14:34:02.127899+00
\.


--
-- Data for Name: projects; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.projects (name, settings) FROM stdin;
default	{}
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
1	sweep-ck52hktdjb	sweep	default	admin	10abfbce766ae72b78623cfbd8db3c0cb691495b5c0fdca9597c80ce93345f59	Suspended	2057ad88e3914bdd91f19cf91d85ecfb	val/accuracy	max	\N	Suspended	Suspended by admin. To go on: oarlock resume sweep-ck52hktdjb	\N	\N	{"gpus": 0, "steps": 300, "batchSize": 8, "evaluate": {"every": 100000}, "optimizer": {"name": "adamw", "lr": 0.001}, "schedule": {"name": "constant", "warmup": 0}, "model": {"name": "mlp", "args": {"hidden": [4]}}, "dataset": "s3://release-0.2.0/images.tar.gz", "name": "sweep", "sweep": {"parameters": {"optimizer.lr": [0.0001, 0.0003, 0.001]}, "parallel": 1, "reduction": 3.0, "seed": 0}, "project": "default"}	[0.3]	f	2027-01-02 14:33:58.613582+00	2027-01-02 14:34:02.064081+00
\.


--
-- Data for Name: tokens; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.tokens (hash, id, owner, note, created_at, expires_at, made_with, is_for_browser) FROM stdin;
c27dc09ecddd871ea7d1028c91a83083cf1f826925cd4f9d3671b9e644ed039a	first	admin	OARLOCK_ADMIN_TOKEN	2027-01-02 14:33:11.975238+00	\N	\N	f
\.


--
-- Data for Name: trials; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.trials (sweep_key, number, "values", has_started, job_key, is_held) FROM stdin;
1	3	{"optimizer.lr": 0.0001}	f	\N	f
1	1	{"optimizer.lr": 0.0003}	t	5	f
1	2	{"optimizer.lr": 0.001}	t	6	t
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
\.


--
-- Name: answers_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.answers_id_seq', 1, false);


--
-- Name: audit_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.audit_id_seq', 12, true);


--
-- Name: checkpoints_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.checkpoints_id_seq', 4, true);


--
-- Name: events_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.events_id_seq', 33, true);


--
-- Name: jobs_key_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.jobs_key_seq', 7, true);


--
-- Name: logs_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.logs_id_seq', 82, true);


--
-- Name: metrics_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.metrics_id_seq', 3067, true);


--
-- Name: node_faults_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.node_faults_id_seq', 1, false);


--
-- Name: sweeps_key_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.sweeps_key_seq', 1, true);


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

\unrestrict FoaFvqEFDmw6Acr15jQVSRIrGMdn0xqcO6JrXg78j5wlF7BObOPHidoIB4Ru5qg

